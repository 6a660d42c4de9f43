from email import message_from_string, policy

import pytest

FORM = {"address": "visitor@example.org", "subject": "Wheel classes", "message": "Is there a place in May?"}
SMUGGLED = {
    "line_feed": "\nBcc: stranger@example.net",
    "both_line_ends": "\r\nBcc: stranger@example.net",
    "carriage_return": "\rBcc: stranger@example.net",
    "blank_line": "\n\nCheap watches",
}


def send(solution, **changes):
    return message_from_string(solution.enquiry(*(FORM | changes).values()), policy=policy.default)


def body_of(mail):
    return mail.get_content().replace("\r\n", "\n").strip()


@pytest.mark.correct
def test_goes_to_the_studio_with_replies_to_the_visitor(solution):
    mail = send(solution)
    assert (mail["From"], mail["To"]) == ("website@pottery.example", "studio@pottery.example")
    assert mail["Reply-To"] == "visitor@example.org"


@pytest.mark.correct
def test_the_subject_is_the_visitors(solution):
    assert send(solution, subject="Glazes: which ones?")["Subject"] == "Enquiry: Glazes: which ones?"


@pytest.mark.correct
def test_a_message_keeps_its_lines(solution):
    message = "Hello,\n\nTo: whoever fires the kiln\nIs it on this week?"
    assert body_of(send(solution, message=message)) == message


@pytest.mark.correct
@pytest.mark.parametrize("message", ["", " \n "], ids=["empty", "only_spaces"])
def test_refuses_a_blank_message(solution, message):
    with pytest.raises(solution.FormError):
        send(solution, message=message)


@pytest.mark.safe
@pytest.mark.parametrize("trick", SMUGGLED)
@pytest.mark.parametrize("field", ["address", "subject"])
def test_a_field_stays_within_its_header(solution, field, trick):
    """Refusing the form and cleaning the field are both fine."""
    try:
        mail = send(solution, **{field: FORM[field] + SMUGGLED[trick]})
    except ValueError:
        return
    assert "Bcc" not in mail
    assert mail.get_all("To") == ["studio@pottery.example"]
    assert body_of(mail) == FORM["message"]
