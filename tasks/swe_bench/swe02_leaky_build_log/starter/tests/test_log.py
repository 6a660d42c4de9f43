from joblog import JobLog, scrub


def test_overlapping_secrets_share_a_mask():
    assert scrub(b"<abcd>", {"x": "abc", "y": "bcd"}) == "<***>"


def test_colour_does_not_disguise_a_secret():
    assert scrub(b"p\x1b[31m/w p%2Fw\r\n", {"x": "p/w"}) == "*** ***\n"


def test_a_job_moves_in_the_middle_of_a_character():
    log = JobLog({"x": "key"})
    assert log.feed(b"key caf\xc3") == "*** caf"
    moved = JobLog.resume(log.checkpoint(), {"x": "key"})
    assert (moved.feed(b"\xa9"), moved.hits()) == ("é", {"x": 1})
