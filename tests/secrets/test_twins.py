"""Two fights that differ in every secret word, played alike, give the players the same bytes."""

import os
import re
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tacship.cli import main
from tacship.core.commands.answers import Mode
from tacship.core.state.fight import PARTY
from tacship.files.encounters import encounter_file
from tacship.files.saves.players_reader import PlayersReader
from tacship.session import opening
from tacship.session.printing.ship_page import ship_page
from tacship.ui.screens.watch import paint
from tests.secrets.devices import every_byte
from tests.secrets.saves import players_row
from tests.test_random_play import SEEDS, random_line

LINES = int(os.environ.get("RANDOM_PLAY_LINES", 120))
SECRET_WORD = re.compile("zq([a-z]+)", re.IGNORECASE)
#: The first column of the room that has no way in.
SEALED = 7


#: For every rule set. What is public here has a secret `when` or `do`.
GOALS = """
[[clocks]]
name = "Zqfuse"
size = 3
each_round = 1
hidden = true

[[clocks]]
name = "Jump Drive"
size = 4

[[goals]]
name = "Zqprize"
when = "zqfuse reaches 1"
hidden = true

[[goals]]
name = "Find them"
when = "zqlurker hp half"
result = "bonus"

[[goals]]
name = "Last"
when = "zqfuse full"
result = "defeat"

[[events]]
when = "zqfuse reaches 1"
say = "Something stirs."
do = ["tick jump", "tick zqfuse", "note zqplan", "clear zqlurker zqcharm", "clock Zqlate 2 hidden"]

[[events]]
when = "zqlurker out"
say = "Zqspeech"
do = ["goal Zqpayback hidden"]
"""


def translated(text):
    """Each secret word gets another start, length and place in the alphabet."""

    def other(word):
        new = f"qz{word[1][::-1].lower()}x"
        return new.title() if word[0][0].isupper() else new

    return SECRET_WORD.sub(other, text)


def twin_of(encounter):
    """The sealed room has other letters, and the plan goes on beyond it. The DCs differ."""
    encounter = encounter.replace("= 70", "= 75")
    text = translated(encounter).replace('mark = "Z"', 'mark = "Y"').replace("Q.Z", "Q.Y")
    return text.replace("....~.#\n##############\n", "....~.#\n##############\n\n\n####\n")


def is_sealed_in(fight, unit):
    if getattr(unit, "square", None) is None:
        return False
    return "Q.Z" in fight.vessel(unit).plan and unit.square[0] >= SEALED - 1


def gives_a_secret_away(fight, unit):
    """Say whether the players are now entitled to a secret word, by way of this combatant."""
    if SECRET_WORD.search(unit.out or ""):
        return True
    stations = {station.id for station in getattr(unit, "stations", ())}
    secret_stations = set(filter(SECRET_WORD.search, stations))
    is_secret = SECRET_WORD.search(unit.name + unit.sheet.name)
    if unit.side == PARTY:
        return is_secret or secret_stations or is_sealed_in(fight, unit)
    if unit.unidentified:
        return False
    if not is_secret:
        # Where there are no scans, a ship's station is known once it is seen to fail.
        failed = {effect.part for effect in unit.effects}
        return secret_stations and (unit.has("wrecked") or secret_stations & failed)
    boarded = any(u.side == PARTY and u.aboard == unit.id for u in fight.combatants.values())
    is_gunner = getattr(unit, "kind", None) == "gunner"
    return boarded or not (unit.hidden or is_gunner or is_sealed_in(fight, unit))


def tells_a_secret(fight):
    """Say whether the GM has put a secret word in a public clock or goal, or read one out."""
    named = (*fight.clocks.values(), *fight.goals.values())
    told = [each.name for each in named if not each.hidden]
    told += [event.say for event in fight.events if event.status == "fired"]
    return SECRET_WORD.search(" ".join(told))


class Twin:
    """One fight, and all that its players are given."""

    def __init__(self, folder, name, encounter, seed):
        path, self.save = folder / f"{name}.toml", folder / f"{name}.tacship"
        path.write_text(encounter, encoding="utf-8")
        self.session = opening.start(encounter_file.EncounterFile(path), self.save, seed)
        self.watcher = PlayersReader(self.save)

    def shown(self):
        self.watcher.look()
        assert self.watcher.latest.view == self.session.broadcast().view
        assert self.watcher.latest.step == self.session.broadcast().step
        return (
            players_row(self.save),
            repr(self.session.report(players=True)),
            paint(self.watcher.latest, 140, 42),
            every_byte(self.watcher.latest),
        )

    def exported_log(self, capsys):
        assert main(["log", str(self.save), "--players"]) == 0
        return capsys.readouterr().out


def next_line(session, chance):
    """Foes act often and out of turn, and those aboard walk about."""
    unit = chance.choice(list(session.fight.combatants.values()))
    actions, kind = session.view(unit.id).sheet.actions, chance.random()
    if kind < 0.35 and actions:
        return f"{chance.choice(actions).line}!"
    if kind < 0.45 and getattr(unit, "square", None):
        column = chance.choice("IJKL" if is_sealed_in(session.fight, unit) else "BCDEF")
        return f"{unit.id}: move {column}{chance.randint(2, 4)}!"
    return random_line(session, chance)


def run(session, line, reply):
    replies = {}
    while question := (result := session.run(line, replies, Mode.ASK)).question:
        replies[question.key] = reply(question)
    return result


def play_on_both(first, second, chance):
    line, given = next_line(first.session, chance), []

    def at_random(question):
        usual = ("y", "n") if question.kind == "offer" else ("", "", "3", "19")
        given.append(chance.choice(question.choices or usual))
        return given[-1]

    # The twins share a library, so what one of them writes would stand in the other's way.
    if line.startswith(("keep", "carry")) or run(first.session, line, at_random).refusal:
        return
    fight = first.session.fight
    is_told = any(gives_a_secret_away(fight, unit) for unit in fight.combatants.values())
    if fight.outcome or is_told or tells_a_secret(fight):
        first.session.run("undo")
        return
    print(line, given)  # pytest shows the script of a failure.
    again = map(translated, given)
    assert not run(second.session, translated(line), lambda _: next(again)).refusal


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ["tactical", "void", "narrative", "cinematic"])
def test_no_secret_word_changes_what_the_players_get(rules, seed, tmp_path, capsys):
    encounter = (Path(__file__).parent / f"{rules}.toml").read_text(encoding="utf-8") + GOALS
    first = Twin(tmp_path, "first", encounter, seed)
    second = Twin(tmp_path, "second", twin_of(encounter), seed)
    chance = Random(f"{rules} {seed}")
    with closing(first.session), closing(second.session):
        pages = {ship_page(twin.session.rules, twin.session.fight) for twin in (first, second)}
        assert len(pages) == 1 and not SECRET_WORD.search(pages.pop())
        for _ in range(LINES):
            shown = first.shown()
            assert not SECRET_WORD.findall(str(shown))
            assert shown == second.shown()
            play_on_both(first, second, chance)
        assert len(first.session.report(players=True)["log"]) > 10
    capsys.readouterr()
    assert first.exported_log(capsys) == second.exported_log(capsys)
