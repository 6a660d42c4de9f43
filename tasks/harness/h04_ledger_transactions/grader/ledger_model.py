"""The statement, carried out literally: a transaction is its list of calls, replayed whenever needed."""

READS = ("get", "count", "total", "nth", "scan")


def replay(data, calls):
    """The reads' answers, the standing writes and the marks."""
    data, answers, writes, marks = dict(data), [], [], []
    for name, *args in calls:
        if name == "get":
            answers.append(data.get(args[0]))
        elif name in READS:
            items = sorted(item for item in data.items() if args[0] <= item[0] < args[1])
            values = sorted(value for _, value in items)
            if name == "nth":
                answers.append(values[args[2] - 1] if args[2] <= len(values) else None)
            else:
                answers.append(
                    items[: args[2]] if name == "scan" else len(items) if name == "count" else sum(values)
                )
        elif name == "savepoint":
            marks.append((args[0], dict(data), len(writes)))
        elif name in ("rollback_to", "release"):
            place = max(i for i, mark in enumerate(marks) if mark[0] == args[0])
            if name == "rollback_to":
                data, writes = dict(marks[place][1]), writes[: marks[place][2]]
            marks = marks[: place + (name == "rollback_to")]
        else:
            data = written(data, name, *args)
            writes.append((name, *args))
    return answers, writes, [mark[0] for mark in marks]


def written(data, name, key, other=None):
    if name == "clear":
        return {k: v for k, v in data.items() if not key <= k < other}
    if name == "add":
        other += data.get(key, 0)
    elif name == "lift":
        other = max(data[key], other) if key in data else None
    elif name == "scale":
        other = data[key] * other if key in data else None
    elif name == "copy":
        key, other = other, data.get(key)
    return {k: v for k, v in {**data, key: other}.items() if v is not None}


def commit(snapshot, calls, now):
    """The stale keys, and the store afterwards."""
    answers, writes, _ = replay(snapshot, calls)
    keys = sorted({*snapshot, *now}) if writes else []
    stale = [key for key in keys if replay(written(snapshot, "put", key, now.get(key)), calls)[0] != answers]
    for write in [] if stale else writes:
        now = written(now, *write)
    return stale, now
