import re
from dataclasses import fields

from evaluation.limits import Limits, variable_for
from evaluation.locations import PACKAGES


def test_every_setting_and_limit_is_documented():
    page = (PACKAGES / "docs/settings.md").read_text()
    read = re.findall(r'variable\("(\w+)"', (PACKAGES / "mihaco_site/settings.py").read_text())
    rows = [f"| `{name}` |" for name in read]
    rows += [f"| `{variable_for(limit.name)}` | {limit.default} |" for limit in fields(Limits)]
    assert read and [row for row in rows if row not in page] == []
