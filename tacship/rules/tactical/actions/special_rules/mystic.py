"""Spending a mystic's vitality network on Hit Points or Hull."""

from tacship.core.commands.answers import NUMBER, Mode
from tacship.core.commands.words import Word, read_number
from tacship.core.secrets import GM_ONLY
from tacship.kits.sf2e.damage import heal
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.vitality import missing, most_transferred, pool, set_pool


def _transfer(play: TacticalPlay, mystic: str, who: str, typed: Word | None) -> None:
    """Heal by the typed amount, or else by as much as is allowed and needed."""
    cap = most_transferred(play.level(mystic))
    points, most = pool(play.fight, play[mystic]) or (0, 0)
    if typed is None:
        amount = min(points, cap, missing(play[who]))
        play.forbid(None if missing(play[who]) else f"{play[who].name} is not hurt")
    else:
        amount = read_number(typed.text, "the points", 1)
        play.forbid(f"The most at once is {cap}" if amount > cap else None)
        play.forbid(f"The vitality network holds only {points}" if amount > points else None)
    heal(play, who, amount)
    set_pool(play, mystic, max(points - amount, 0), most)


def transfer_vitality(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    typed = play.answers.typed
    _transfer(play, attempt.actor, who, typed.popleft() if typed else None)


def transmute_vitality(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Restore Hull. With no network on file, or no amount in a script, that is left to `heal`."""
    is_unsaid = play.answers.mode is Mode.SCRIPT and not play.answers.typed
    if is_unsaid or play[attempt.actor].sheet.character_class != "mystic":
        play.log(f"{GM_ONLY}Apply the Hull Points with heal", "accent")
        return
    typed = play.answers.next(NUMBER, "Transmute Vitality: Hull", lambda: "Enter: all that it can")
    _transfer(play, attempt.actor, who, typed)
