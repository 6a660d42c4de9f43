import random
import re


def fed(solution, *chunks):
    """What each chunk returned."""
    reader = solution.FeedReader()
    return [reader.feed(chunk) for chunk in chunks]


def test_a_line_ending_cut_in_two_is_one(solution):
    chunks = b"name: sale\r\ndata: 3 pears\r", b"\ndata: 2 figs\r\n\r\n"
    assert fed(solution, *chunks) == [[], [("sale", "3 pears\n2 figs")]]


def test_an_empty_chunk_inside_a_line_ending_changes_nothing(solution):
    assert fed(solution, b"data: a\r", b"", b"\ndata: b\n\n") == [[], [], [("message", "a\nb")]]


def test_only_one_line_feed_joins_a_return(solution):
    assert fed(solution, b"data: a\r", b"\n", b"\n") == [[], [], [("message", "a")]]


def test_an_event_does_not_wait_for_the_line_feed(solution):
    assert fed(solution, b"data: a\r", b"\n\r", b"\n") == [[], [("message", "a")], []]


def test_a_name_survives_a_cut_after_it(solution):
    assert fed(solution, b"name: x\r", b"\ndata\r\r") == [[], [("x", "")]]


def test_unicode_separators_are_text(solution):
    text = "a\u2028b\u2029c\x85d"
    assert fed(solution, f"data: {text}\n\n".encode()) == [[("message", text)]]


def test_control_characters_are_text(solution):
    assert fed(solution, b"data: a\x0b\x0c", b"\x1c\x1d\x1eb\n\n") == [
        [],
        [("message", "a\x0b\x0c\x1c\x1d\x1eb")],
    ]


def test_a_reset_forgets_all_that_is_unfinished(solution):
    reader = solution.FeedReader()
    reader.feed(b"name: old\rdata: old\rda\xc3")
    reader.reset()
    assert reader.feed(b"\xef\xbb\xbfdata: a\r") + reader.feed(b"\ndata: b\n\n") == [("message", "a\nb")]


def events_in(stream):
    text = re.sub("\r\n?", "\n", stream.decode("utf-8-sig", "replace"))
    events = []
    for block in text.split("\n\n")[:-1]:
        names, data = (
            re.findall(f"^{field}(?:$|: ?(.*))", block, re.MULTILINE) for field in ("name", "data")
        )
        events += [(["", *names][-1] or "message", "\n".join(data))] if data else []
    return events


def test_random_chunks_deliver_each_event_as_soon_as_it_is_whole(solution):
    rng = random.Random(2)
    pieces = [
        b"\ndata: ",
        b"\rdata",
        b"\r\nname:",
        b"\r",
        b"\n",
        b"\r\n",
        b"x",
        b" ",
        b"\xff",
        "é\u2028\ufeff".encode(),
    ]
    for _ in range(25):
        stream = b"\xef\xbb\xbfdata:" + b"".join(rng.choices(pieces, k=30))
        reader, events, sent = solution.FeedReader(), [], 0
        while sent < len(stream):
            chunk = stream[sent : sent + rng.choice([0, 1, 1, 2, 9])]
            events += reader.feed(chunk)
            sent += len(chunk)
            assert events == events_in(stream[:sent])


def test_fields_are_read_as_before(solution):
    stream = (
        b": hello\nname: lost\n\nid: 4\ndata:  a: b\ndata\n\nname: x\nname:\ndata:c\n\ndata: unfinished\n"
    )
    assert fed(solution, stream) == [[("message", " a: b\n"), ("message", "c")]]


def test_decoding_works_as_before(solution):
    chunks = b"\xef", b"\xbb\xbfdata: \xc3", b"\xa9\xff", b"\xef\xbb\xbf\n\n"
    assert fed(solution, *chunks) == [[], [], [], [("message", "é\ufffd\ufeff")]]
