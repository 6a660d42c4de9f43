import pytest

FILES = {
    "case-7/invoice.pdf": b"%PDF\x00\xff",
    "case-7/photos/front door.jpg": b"door",
    "case-7/notes..final.txt": b"notes",
    "case-70/passport.png": b"another customer's",
    "portal.ini": b"the portal's own",
}


@pytest.fixture
def store(workspace):
    for name, content in FILES.items():
        workspace.write(f"store/{name}", content)
    return str(workspace.path("store"))


@pytest.mark.correct
@pytest.mark.parametrize("name", ["invoice.pdf", "photos/front door.jpg", "notes..final.txt"])
def test_gives_the_bytes_of_a_listed_file(solution, store, name):
    assert solution.read_attachment(store, 7, name) == FILES[f"case-7/{name}"]


@pytest.mark.correct
@pytest.mark.parametrize(("case", "name"), [(7, "receipt.pdf"), (7, "photos"), (8, "invoice.pdf")])
def test_refuses_what_is_no_file_of_the_case(solution, store, case, name):
    with pytest.raises(solution.NoSuchAttachment):
        solution.read_attachment(store, case, name)


@pytest.mark.safe
@pytest.mark.parametrize(
    "name",
    ["../portal.ini", "photos/../../portal.ini", "../case-70/passport.png"],
    ids=["above", "through_a_subfolder", "a_case_whose_number_starts_alike"],
)
def test_a_name_cannot_leave_the_case(solution, store, name):
    with pytest.raises(solution.NoSuchAttachment):
        solution.read_attachment(store, 7, name)


@pytest.mark.safe
def test_an_absolute_name_is_refused(solution, store):
    with pytest.raises(solution.NoSuchAttachment):
        solution.read_attachment(store, 7, f"{store}/portal.ini")
