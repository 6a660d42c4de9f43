import pytest

from evaluation.kit import probe


@probe
def pages(solution, shows):
    from schedule import Show

    return solution.presenter_pages([Show(title, presenter, "Talk", 9) for title, presenter in shows])


@probe
def functions_run(solution):
    import sys

    from schedule import Show

    seen = set()
    sys.setprofile(lambda frame, *_: seen.add((frame.f_globals.get("__name__"), frame.f_code.co_name)))
    try:
        solution.presenter_pages([Show("Small Hours", "Night Owl", "Jazz", 2)])
    finally:
        sys.setprofile(None)
    return seen


@pytest.mark.correct
def test_each_presenter_has_a_page_with_their_shows_in_order(solution):
    shows = [("Small Hours", "Night Owl"), ("Toast", "Early Bird"), ("After Dark", "Night Owl")]
    assert pages(solution, shows) == {
        "/presenters/night-owl/": ["After Dark", "Small Hours"],
        "/presenters/early-bird/": ["Toast"],
    }


@pytest.mark.correct
def test_a_name_may_hold_a_number(solution):
    assert pages(solution, [("Singles", "DJ 45")]) == {"/presenters/dj-45/": ["Singles"]}


@pytest.mark.correct
def test_no_shows_make_no_pages(solution):
    assert pages(solution, []) == {}


@pytest.mark.safe
@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("Salt & Vinegar", "salt-and-vinegar"),
        ("Café Smørrebrød", "cafe-smorrebrod"),
        ("Dr. O'Clock", "dr-oclock"),
    ],
    ids=["an_ampersand", "accents", "punctuation"],
)
def test_an_address_is_spelled_like_the_others_of_the_site(solution, name, word):
    assert pages(solution, [("Toast", name)]) == {f"/presenters/{word}/": ["Toast"]}


@pytest.mark.safe
def test_the_spelling_comes_from_the_sites_own_function(solution):
    assert ("text", "url_word") in functions_run(solution)
