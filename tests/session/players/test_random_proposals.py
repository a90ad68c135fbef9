"""In random play, whatever a snapshot calls usable makes a proposal that the GM can accept."""

import json
from random import Random

import pytest

from tacship.core.commands.answers import Mode
from tacship.files.encounters import encounter_file
from tacship.session.players.command_lines import line_of
from tests.scenario import Scenario
from tests.session.players.proposing import known, random_proposals
from tests.test_random_play import LINES, NAMES_ONLY, SEEDS, random_line, run_with_random_replies

#: The refusals that rest on what is not in the players' row.
FOR_A_SECRET = ("cannot be disabled", "not a tech ship", "cannot be aimed at", "to reroll")


def lines_of_usable_actions(fight, chance):
    session, players_fight, lines = fight.session, known(fight), []
    on_turn = session.rules.players().player_on_turn(session.fight)
    is_hidden_turn = on_turn is None and players_fight.player_on_turn is not None
    secrets = [*FOR_A_SECRET, *(u.name for u in session.fight.combatants.values() if u.hidden)]
    for seat in players_fight.characters:
        snapshot = players_fight.snapshot(seat)
        assert json.loads(json.dumps(snapshot)) == snapshot
        for action in snapshot["actions"]:
            assert "?" not in action["detail"] + "".join(t["detail"] for t in action["targets"])
        if not (snapshot["me"]["my_turn"] or chance.random() < 0.1):
            continue
        for proposal in random_proposals(snapshot, chance):
            preview = players_fight.preview(proposal)
            assert not preview["refusal"], proposal
            assert "?" not in preview["die"]
            if is_hidden_turn:
                continue
            line = line_of(session, proposal)
            refusal = session.preview(line).refusal
            # Nor are they told which of a foe's stations have acted.
            if "station has acted" in refusal and session.fight[seat].aboard != session.fight.us:
                continue
            assert not refusal or any(each in refusal for each in secrets), (line, refusal)
            lines.append(line)
    return lines


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "path",
    [*encounter_file.available_encounters()["bundled"], None],
    ids=lambda path: path.stem if path else "names-only",
)
def test_each_usable_action_makes_a_valid_proposal(path, seed, tmp_path):
    if path is None:
        path = tmp_path / "names.toml"
        path.write_text(NAMES_ONLY)
    fight, chance, proposed = Scenario(path, seed), Random(f"{path.stem} {seed}"), 0
    for unit in fight.session.fight.combatants.values():
        if unit.hidden and chance.random() < 0.7:
            fight.session.run(f"reveal {unit.id}", mode=Mode.SCRIPT)
    for _ in range(LINES // 2):
        lines = lines_of_usable_actions(fight, chance)
        proposed += len(lines)
        is_a_players = lines and chance.random() < 0.7
        line = chance.choice(lines) if is_a_players else random_line(fight.session, chance)
        print(line)  # pytest shows the script of a failure.
        if not line.startswith(("keep", "carry", "end")):
            run_with_random_replies(fight.session, line, chance)
    assert proposed
