"""What `keep` writes, the library reads, and a fight can use."""

import pytest

from tacship import rules
from tacship.core.errors import Refusal
from tacship.core.loading.documents import as_typed
from tacship.files.encounters import encounter_file
from tacship.files.library.keeping import keep_in_library
from tacship.files.library.loading import open_library, with_entries


@pytest.mark.parametrize(
    "path", encounter_file.available_encounters()["bundled"], ids=lambda path: path.stem
)
def test_a_kept_enemy_joins_another_fight(path):
    encounter = encounter_file.EncounterFile(path)
    fight, editing = encounter.begin(0), encounter.rules.editing()
    unit = next(each for each in fight.combatants.values() if each.side == "enemy")
    table = editing.table_of(fight, unit.id)
    fields = as_typed(unit.sheet) | {"name": "Kept", "from": None, "count": 1}
    keep_in_library(
        encounter.rules, table, {k: v for k, v in fields.items() if v is not None}, write=True
    )
    library = open_library(encounter.rules)
    document = with_entries({table: [{"from": "Kept"}]}, library)
    assert "kept" in encounter.rules.begin(document, 0, library).combatants


@pytest.mark.parametrize(
    ("ruleset", "table", "fields", "reason"),
    [
        ("narrative", "crew", {}, "the library holds no crew"),
        ("tactical", "enemies", {"frame": "explorer"}, "does not apply"),
        ("tactical", "enemies", {"traits": ["big"] * 10_001}, "the limit for a list"),
    ],
)
def test_what_the_library_would_leave_out_is_not_written(home, ruleset, table, fields, reason):
    with pytest.raises(Refusal, match=reason):
        keep_in_library(rules.load(ruleset), table, {"name": "Kept", **fields}, write=True)
    assert not list(home.glob("library/*"))
