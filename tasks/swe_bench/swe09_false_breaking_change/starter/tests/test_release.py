from contracts import Contract, accepts, bump, redundant, release_note


def record(fields):
    return Contract({"Message": ("record", fields)})


def test_an_optional_field_is_minor():
    assert bump(record({"id": ("text",)}), record({"id": ("text",), "note?": ("text",)})) == "minor"


def test_a_required_field_is_major():
    assert release_note(record({}), record({"id": ("text",)})) == "major: breaks {}"


def test_recursive_definitions():
    thread = record({"replies": ("list", "Message", 0, None)})
    assert accepts(thread, {"replies": [{"replies": []}]})
    assert bump(thread, thread) == "patch"


def test_an_enum_beside_any_text_is_redundant():
    assert redundant(Contract({"Message": ("any_of", ("text",), ("enum", "a"))}), "Message") == [1]
