from leasestore import Store


def test_a_touch_outlives_the_put():
    store = Store()
    store.put("a", "x", ttl=5)
    store.touch("a", ttl=50)
    store.tick(10)
    assert store.get("a") == ("x", 1, 50)


def test_a_wipe_spares_snapshots():
    store = Store()
    store.put("u1/a", "x")
    before = store.snapshot()
    store.wipe("u1/")
    assert (store.scan(), store.scan(snapshot=before)) == ({}, {"u1/a": ("x", 1, None)})


def test_a_merge_drops_what_is_gone():
    store = Store()
    store.put("a", "x")
    store.put("b", "y")
    store.flush()
    store.delete("a")
    store.flush()
    store.merge(0, 1)
    assert store.segments() == [[2]]
