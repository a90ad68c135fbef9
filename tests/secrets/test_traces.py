"""Whatever has happened so far, changing something secret leaves the players' view as it was."""

from random import Random

import pytest

from tacship.core.commands.answers import Mode
from tacship.core.state.fight import PARTY
from tacship.files.encounters import encounter_file
from tacship.files.saves.players_reader import PlayersReader
from tacship.session import opening
from tests.secrets.devices import every_byte
from tests.secrets.saves import players_row
from tests.test_random_play import SEEDS, random_line, run_with_random_replies

ANYWHERE = ("note the bait is a bomb", "roll 3d6", "add Ghost hidden", "title Ambush")
ON_ANY_FOE = (
    'cond {} "Bomb" ac +2 rounds 1',
    'cond {} "Doubt" rounds 2',
    *('edit {} notes "a coward"', "edit {} ac 31", "edit {} will 2", "edit {} perception 9"),
    *("edit {} hard_dc 44", "edit {} skill_bonus 1", "edit {} threshold 9", "edit {} speed 1"),
)
ON_A_HIDDEN_FOE = (
    *("damage {} 1", "heal {} 1", "shields {} 3", 'cond {} "Marked" rounds 2', "set {} zone 7"),
    *("set {} square T30", "set {} name Wraith", "init {} 15", "break {} all", "set {} hp 1"),
)


def secret_changes(fight):
    yield from ANYWHERE
    for unit in fight.combatants.values():
        if unit.side != PARTY:
            # The party knows of a hidden ship once one of them is aboard it.
            crew = (each for each in fight.combatants.values() if each.side == PARTY)
            is_secret = unit.hidden and not any(each.aboard == unit.id for each in crew)
            lines = ON_ANY_FOE + ON_A_HIDDEN_FOE if is_secret else ON_ANY_FOE
            if not (unit.is_ship or unit.is_creature) and unit.sheet.on_file("ac") is None:
                # A hazard's AC is secret, but not that it has one, and so can be attacked.
                lines = [line for line in lines if not line.startswith("edit {} ac")]
            yield from (line.format(unit.id) for line in lines)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "path", encounter_file.available_encounters()["bundled"], ids=lambda path: path.stem
)
def test_secrets_leave_no_trace(path, seed, tmp_path):
    chance, save = Random(f"{path.stem} {seed}"), tmp_path / "fight.tacship"
    session = opening.start(encounter_file.EncounterFile(path), save, seed)
    watcher, changed = PlayersReader(save), 0
    for _ in range(40):
        run_with_random_replies(session, random_line(session, chance), chance)
        watcher.look()
        seen = session.broadcast(), session.report(players=True), players_row(save)
        assert watcher.latest.view == seen[0].view
        sent = every_byte(watcher.latest)
        line = chance.choice(list(secret_changes(session.fight)))
        changed += not session.run(line, mode=Mode.SCRIPT).refusal
        assert (session.broadcast(), session.report(players=True), players_row(save)) == seen, line
        assert every_byte(session.broadcast()) == sent, line
        assert not watcher.look(), line
    session.close()
    assert changed >= 10
