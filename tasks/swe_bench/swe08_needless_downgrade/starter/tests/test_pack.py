import pytest
from modpack import Catalog, Pack, Unsatisfiable


def test_what_is_installed_stays():
    catalog = Catalog()
    catalog.publish("engine", 1)
    pack = Pack(catalog)
    pack.install({"engine": None})
    catalog.publish("engine", 2)
    catalog.publish("maps", 1, needs={"engine": None})
    assert pack.install({"maps": None}) == {"maps": 1, "engine": 1}
    assert pack.choices("engine") == [2, 1]


def test_a_tower_without_a_top():
    catalog = Catalog()
    for storey in range(30):
        for version in (1, 2, 3):
            catalog.publish(f"s{storey}", version, needs={f"s{storey + 1}": None})
    with pytest.raises(Unsatisfiable) as raised:
        Pack(catalog).install({"s0": None})
    assert raised.value.wishes == ["s0"]
