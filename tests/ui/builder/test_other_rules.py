"""What a rule set may ask of the builder: a question of its own, and another's party files."""

import tomllib
from dataclasses import replace

import pytest

from tacship.core.editing import Starter
from tacship.core.errors import Refusal
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.folders import data_folder
from tacship.files.toml.drafts import TomlDraft
from tacship.rules import narrative
from tests.ui.driver import running

PARTY = """\
ship = { name = "Lark", level = 3, frame = "explorer" }
ships = [{ name = "Skiff" }]
crew = [{ name = "Ash" }]
table = { rolls = "app", grid = false }
"""


def _from_tier(answer):
    if not answer.isdecimal():
        raise Refusal("Give a tier, such as 3")
    return {"ship": {"tier": int(answer)}, "enemies": [{"name": "Rival", "tier": int(answer)}]}


@pytest.fixture
def party(home, monkeypatch):
    """Rules that start from a tier, and take their crew from a tactical party."""
    starter = Starter("Tier", "From 1 to 20.", _from_tier)
    editing = replace(narrative.RULES.editing(), starter=starter, ship_questions=(), seats=())
    rules = replace(narrative.RULES, party_rules="tactical", editing=lambda: editing)
    monkeypatch.setattr(narrative, "RULES", rules)
    return TomlDraft(data_folder("parties") / "lark.toml", PARTY).write()


async def test_the_rules_question_makes_the_encounter(party):
    async with running() as gm:
        assert "From 1 to 20." in await gm.type("bnarr⏎Duel⏎⏎")
        assert "Give a tier, such as 3" in await gm.type("x⏎")
        shown = await gm.type("<backspace>4⏎s")
        assert all(name in shown for name in ("Lark", "Ash", "Rival"))
        assert "Skiff" not in shown
    saved = tomllib.loads((data_folder("encounters") / "duel.toml").read_text("utf-8"))
    assert saved["ship"] == {"tier": 4}
    assert party.path.read_text("utf-8") == PARTY


async def test_escape_skips_the_question(party):
    async with running() as gm:
        shown = await gm.type("bnarr⏎Duel⏎⏎<escape>")
        assert "Building Duel" in shown
        assert "Rival" not in shown


def test_the_ship_is_the_encounters_and_the_party_file_keeps_to_its_own_rules(party):
    editor = EncounterEditor.new("narrative", "Duel", party)
    editor.put(("ship", "hp"), 9)
    assert editor.drafts.party == party
    editor.put(("crew", 0, "level"), 2)
    assert editor.drafts.party.tables["crew"] == [{"name": "Ash", "level": 2}]
    with pytest.raises(Refusal, match="would not open by itself"):
        editor.put(("crew", 0, "resolve"), 4)
