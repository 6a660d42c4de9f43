import pytest


@pytest.mark.parametrize("path", ["/", "/orders/12?tab=parcels"])
def test_a_path_of_ours_is_kept(solution, path):
    assert solution.destination(path) == path


@pytest.mark.parametrize(
    "wanted",
    [None, "", "https://example.net/", "//example.net", "/\\example.net", "/\t/example.net"],
    ids=["missing", "empty", "another_site", "two_slashes", "a_backslash", "a_tab"],
)
def test_anything_else_leads_to_the_account(solution, wanted):
    assert solution.destination(wanted) == "/account"
