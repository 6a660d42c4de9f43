import pytest
from pricerules import Book, FormulaError


@pytest.fixture
def book():
    book = Book()
    book.define("taxed(net, exempt=False)", "net if exempt else net + net * vat // 100")
    book.set("total", "taxed(sum(p for p in prices)) + taxed(tip, exempt=True)")
    return book


def test_prices(book):
    assert book.price("total", prices=[60, 40], vat=20, tip=5) == 125


def test_renames_inside_helpers(book):
    book.rename_input("vat", "tax")
    assert book.inputs("total") == ["prices", "tax", "tip"]


def test_a_call_must_fit(book):
    with pytest.raises(FormulaError):
        book.set("bad", "taxed(1, net=2)")
