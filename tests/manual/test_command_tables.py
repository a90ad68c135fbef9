"""The manual's tables of commands come from the verbs themselves."""

import os
import re
from pathlib import Path

import pytest

from tacship import rules
from tacship.ui.screens.fight.controls import CONTROLS, key_of

DOCS = Path(__file__).parents[2] / "docs"


def table_of(verbs):
    rows = ["| Command | Key | Does |", "|---|---|---|"]
    for verb in verbs.values():
        usage, key = verb.usage.replace("|", r"\|"), f"`{verb.key}`" if verb.key else ""
        rows.append(f"| `{usage}` | {key} | {'**Move.** ' * verb.move}{verb.summary} |")
    return "\n".join(rows)


@pytest.mark.parametrize("name", rules.NAMES)
def test_the_reference_is_current(name):
    """After a change to a verb, remake the tables with UPDATE_SNAPSHOTS=1."""
    marked = re.compile(rf"<!-- {name} -->.*?<!-- end -->", re.DOTALL)
    wanted = f"<!-- {name} -->\n{table_of(rules.load(name).verbs)}\n<!-- end -->"
    (page,) = (p for p in DOCS.glob("*.md") if marked.search(p.read_text(encoding="utf-8")))
    if os.environ.get("UPDATE_SNAPSHOTS"):
        text = marked.sub(lambda _: wanted, page.read_text(encoding="utf-8"))
        page.write_text(text, encoding="utf-8")
    assert wanted in page.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", rules.NAMES)
def test_each_key_has_one_meaning(name):
    keys = [
        *map(key_of, CONTROLS),
        *(verb.key for verb in rules.load(name).verbs.values() if verb.key),
    ]
    assert len(keys) == len(set(keys))
