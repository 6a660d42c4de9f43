"""The shop's tables, as far as the search reads them."""

from sqlalchemy import Float, Integer, Text, column, table

category = table("category", column("id", Integer), column("parent", Integer), column("name", Text))
offer = table(
    "offer",
    column("category", Integer),
    column("percent", Integer),
    column("first_day", Text),
    column("last_day", Text),
)
product = table(
    "product",
    column("id", Integer),
    column("category", Integer),
    column("name", Text),
    column("brand", Text),
    column("rating", Float),
)
variant = table(
    "variant",
    column("id", Integer),
    column("product", Integer),
    column("colour", Text),
    column("size", Text),
    column("cents", Integer),
    column("stock", Integer),
)
tag = table("tag", column("product", Integer), column("name", Text))
