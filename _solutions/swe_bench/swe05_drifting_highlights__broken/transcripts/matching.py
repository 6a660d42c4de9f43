"""Where a query stands in a page."""

import re

from .folding import fold
from .markup import text_of


def hits(source, query):
    wanted = fold(query)
    return [match.span() for match in re.finditer(re.escape(wanted), fold(text_of(source)))] if wanted else []
