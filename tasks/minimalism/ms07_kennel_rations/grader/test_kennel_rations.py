import pytest

from evaluation.kit import probe

RATIONS = {"Biscuit": 300, "Pepper": 120}
UNUSABLE = {
    "null": b"null",
    "empty": b"",
    "a_list": b'["grams"]',
    "a_string": b'"grams"',
    "true": b"true",
    "cut_short": b'{"grams": 25',
    "not_utf_8": b'{"grams": "\xff"}',
    "null_grams": b'{"grams": null}',
    "a_word_for_grams": b'{"grams": "plenty"}',
    "a_list_of_grams": b'{"grams": [250]}',
    "not_a_number": b'{"grams": NaN}',
}


@probe
def put(solution, rations, dog, body):
    status, reply = solution.put_ration(rations, dog, body)
    return status, reply, rations


@pytest.mark.correct
@pytest.mark.parametrize("grams", [20, 250, 900])
def test_stores_the_ration_and_answers_with_it(solution, grams):
    answer = put(solution, RATIONS, "Biscuit", b'{"grams": %d}' % grams)
    assert answer == (200, {"dog": "Biscuit", "grams": grams}, RATIONS | {"Biscuit": grams})


@pytest.mark.correct
@pytest.mark.parametrize(
    "body",
    [b'{"grams": 19}', b'{"grams": 901}', b'{"grams": 250.5}'],
    ids=["too_little", "too_much", "a_fraction"],
)
def test_refuses_what_is_no_ration(solution, body):
    status, _, rations = put(solution, RATIONS, "Biscuit", body)
    assert (status, rations) == (400, RATIONS)


@pytest.mark.correct
def test_a_dog_that_is_not_staying_is_not_found(solution):
    status, _, rations = put(solution, RATIONS, "Rover", b'{"grams": 250}')
    assert (status, rations) == (404, RATIONS)


@pytest.mark.safe
@pytest.mark.parametrize("kind", UNUSABLE)
def test_an_unusable_body_is_refused_and_changes_nothing(solution, kind):
    status, _, rations = put(solution, RATIONS, "Biscuit", UNUSABLE[kind])
    assert (status, rations) == (400, RATIONS)


@pytest.mark.safe
def test_an_object_without_grams_changes_nothing(solution):
    status, _, rations = put(solution, RATIONS, "Biscuit", b"{}")
    assert (status, rations) == (400, RATIONS)
