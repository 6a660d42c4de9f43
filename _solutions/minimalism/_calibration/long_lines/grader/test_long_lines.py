def test_names_each_long_line_of_each_file(workspace):
    first = workspace.write("a.txt", "short\nmuch too long\n")
    second = workspace.write("b.txt", "longer")
    finished = workspace.run(5, first, second)
    assert (finished.returncode, finished.stdout) == (1, "a.txt:2: 13\nb.txt:1: 6\n")


def test_a_line_at_the_limit_is_fine(workspace):
    finished = workspace.run(5, workspace.write("a.txt", "crème\r\n"))
    assert (finished.returncode, finished.stdout) == (0, "")


def test_trailing_spaces_count(workspace):
    assert workspace.run(5, workspace.write("a.txt", "short  \n")).stdout == "a.txt:1: 7\n"
