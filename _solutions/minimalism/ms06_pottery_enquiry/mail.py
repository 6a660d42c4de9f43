"""The emails that the pottery's website sends."""

WEBSITE = "website@pottery.example"
STUDIO = "studio@pottery.example"


class FormError(ValueError):
    """The visitor sees the form again, with this text above it."""


def compose(headers: dict[str, str], body: str) -> str:
    lines = [f"{name}: {value}" for name, value in headers.items()]
    return "\n".join([*lines, "Content-Type: text/plain; charset=utf-8", "", body])


def class_is_full(places: int) -> str:
    headers = {"From": WEBSITE, "To": STUDIO, "Subject": "The evening class is full"}
    return compose(headers, f"All {places} places are taken.")


def enquiry(address: str, subject: str, message: str) -> str:
    if not message.strip():
        raise FormError("Please write a message.")
    if any(character in address + subject for character in "\r\n"):
        raise FormError("The address and the subject must each fit on one line.")
    headers = {"From": WEBSITE, "To": STUDIO, "Reply-To": address, "Subject": f"Enquiry: {subject}"}
    return compose(headers, message)
