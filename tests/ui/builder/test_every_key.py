"""Every key in each rule set's schema can be found in a form, typed, and saved."""

import tomllib

import pytest
from textual import events

from tacship import rules
from tacship.core.loading.documents import value_at
from tacship.core.loading.json_schema import shape_of
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.goal_drafts import GOAL_TABLES
from tacship.files.encounter_editor.previews import DraftPreview
from tacship.ui.screens.builder.encounter import Builder
from tacship.ui.screens.forms.checklist import ChecklistScreen
from tacship.ui.screens.forms.entry_list import ListScreen
from tacship.ui.screens.forms.form import FormScreen
from tests.ui.driver import keystrokes, showing


def sample(shape):
    """Return some text that suits a schema, and the value that a file should then hold."""
    word = shape.words[0] if shape.words else "zq"
    if shape.kind == "array":
        text, value = sample(shape.item)
        return text, [value]
    if shape.kind == "object":
        text, value = sample(shape.item)
        # A file's keys have underscores.
        return f"{word} {text}", {word.replace("-", "_"): value}
    if shape.kind == "boolean":
        return ("n", False) if shape.node.get("default") else ("y", True)
    return (word, word) if shape.kind == "string" else ("7", 7)


class Walk:
    """Each kind of table is filled in once. Where it comes again, one key shows the way there."""

    def __init__(self, gm):
        self.gm, self.expected, self.walked = gm, {}, set()

    async def send(self, text, keys):
        await self.gm.send(events.Paste(text), *keystrokes(keys))

    async def form(self, shape, location):
        assert isinstance(self.gm.screen, FormScreen)
        assert self.gm.screen.place.location == location
        keys = list(dict.fromkeys([*shape.required, *shape.keys]))
        if id(shape.node) in self.walked:
            keys = keys[:1]
        self.walked.add(id(shape.node))
        for key in keys:
            # These have lists or forms of their own, which test_forms.py and test_goals.py try.
            if location or key not in ("rules", *GOAL_TABLES):
                await self.key(shape.below(key), (*location, key))
        await self.gm.type("<escape>")

    async def key(self, shape, location):
        if shape.kind == "form":
            await self.send(location[-1], "⏎")
            await self.form(shape, location)
        elif shape.item.kind == "form":
            await self.send(location[-1], "⏎")
            await self.entry(shape, location)
        else:
            text, self.expected[location] = sample(shape)
            await self.gm.send(
                events.Paste(location[-1]),
                *keystrokes("<tab>"),
                events.Paste(text),
                *keystrokes("<ctrl+f>"),
            )

    async def entry(self, shape, location):
        assert isinstance(self.gm.screen, ListScreen)
        step = "zq" if shape.kind == "object" else len(self.gm.screen.items) - 1
        await self.send("(add one)", "⏎")
        if not isinstance(self.gm.screen, FormScreen):
            await self.send("zq", "⏎")
        await self.form(shape.item, (*location, step))
        await self.gm.type("<escape>")
        assert not isinstance(self.gm.screen, ListScreen | ChecklistScreen)


def tables_in(schema):
    return [schema, *(each for each in schema["$defs"].values() if "properties" in each)]


@pytest.mark.parametrize("name", rules.NAMES)
async def test_every_key_can_be_set_in_the_builder(name, tmp_path, monkeypatch):
    # No one sheet may have every key, so the rules' own checks are off.
    monkeypatch.setattr(DraftPreview, "mistakes_since", lambda *_: [])
    path = tmp_path / "all.toml"
    path.write_text(f'rules = "{name}"\n[ship]\nname = "Kite"\n', encoding="utf-8")
    shape = shape_of(rules.load(name).editing().encounter)
    async with showing(Builder(EncounterEditor.open(path))) as gm:
        await gm.type("e")
        walk = Walk(gm)
        await walk.form(shape, ())
        await gm.type("s")
    saved = tomllib.loads(path.read_text(encoding="utf-8"))
    assert {location: value_at(saved, location) for location in walk.expected} == walk.expected
    apart = {id(shape.below(table).item.node) for table in GOAL_TABLES}
    assert walk.walked == set(map(id, tables_in(shape.root))) - apart
