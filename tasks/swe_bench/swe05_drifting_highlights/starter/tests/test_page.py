from transcripts import Page, fold


def test_folding():
    assert fold(" Stra-\n  ße  Café ") == "strasse cafe"


def test_highlights_and_snippets():
    page = Page("The café was shut")
    assert page.highlight("CAFE") == "The <mark>café</mark> was shut"
    assert page.snippets("was", 2) == ["é was s"]


def test_a_note_survives_redaction():
    page = Page("call the witness")
    page.annotate("witness", "who?")
    assert page.redact("the") == 3
    assert (page.source, page.notes()) == ("call ███ witness", [("who?", (9, 16))])
