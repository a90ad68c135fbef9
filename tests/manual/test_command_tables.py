"""The manual's tables of commands come from the verbs themselves."""

import os
import re
from pathlib import Path

import pytest

from tacship import rules
from tacship.ui.screens.fight.controls import CONTROLS, key_of

DOCS = Path(__file__).parents[2] / "docs"


def row_of(verb):
    usage, key = verb.usage.replace("|", r"\|"), f"`{verb.key}`" if verb.key else ""
    return f"| `{usage}` | {key} | {'**Move.** ' * verb.move}{verb.summary} |"


def table_of(name):
    """Another rule set's table only names the commands whose rows are in the tactical one."""
    verbs = rules.load(name).verbs.values()
    shared = []
    if name != "tactical":
        tactical = {row_of(verb) for verb in rules.load("tactical").verbs.values()}
        shared = [verb for verb in verbs if row_of(verb) in tactical]
    lines = ["| Command | Key | Does |", "|---|---|---|"]
    lines += [row_of(verb) for verb in verbs if verb not in shared]
    if shared:
        names = ", ".join(f"`{verb.name}`" for verb in shared)
        lines += ["", f"These are [as in the main table](commands.md#tactical-commands): {names}."]
    return "\n".join(lines)


@pytest.mark.parametrize("name", rules.NAMES)
def test_the_reference_is_current(name):
    """After a change to a verb, remake the tables with UPDATE_SNAPSHOTS=1."""
    marked = re.compile(rf"<!-- {name} -->.*?<!-- end -->", re.DOTALL)
    wanted = f"<!-- {name} -->\n{table_of(name)}\n<!-- end -->"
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
