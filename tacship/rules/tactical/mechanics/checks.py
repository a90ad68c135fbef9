"""Asking for a d20 check, and wording its result."""

from collections.abc import Callable
from typing import NamedTuple

from tacship.core.commands.answers import DEGREE_WORDS, HERO, Called, is_called, read_called
from tacship.core.commands.words import find
from tacship.core.dice.expressions import D20
from tacship.core.errors import Refusal
from tacship.core.secrets import for_gm, veil
from tacship.core.state.fight import PARTY
from tacship.core.state.statistics import Stat, shown, signed
from tacship.kits.sf2e.degrees import FOUR_DEGREES
from tacship.rules.tactical.mechanics.degrees import Degree, degree_of, faces_by_degree
from tacship.rules.tactical.mechanics.play import TacticalPlay

FLAT = Stat(0, label="flat check")


class Roll(NamedTuple):
    degree: Degree
    #: None when only the degree was given.
    total: int | None = None
    face: int | None = None
    dc: int = 0

    @property
    def passed(self) -> bool:
        return self.degree >= Degree.SUCCESS

    def shifted(self, amount: int) -> "Roll":
        if self.total is None:
            return self
        total = self.total + amount
        return self._replace(total=total, degree=degree_of(total, self.dc, self.face))


def chances(modifier: Stat, dc: Stat) -> tuple[float, ...] | None:
    """The chance of each degree, if both numbers are known."""
    if modifier.total is None or dc.total is None:
        return None
    return tuple(faces / 20 for faces in faces_by_degree(dc.total - modifier.total))


def check(
    play: TacticalPlay,
    label: str,
    roller: str,
    modifier: Stat,
    dc: Stat,
    *,
    odds: Callable[[], str] = str,
    grave: bool = False,
) -> Roll:
    """Get one check. If the app rolls and fails a `grave` one, it offers a Hero Point."""
    label = for_gm(label)
    rerolled = False
    while True:
        prompt = f"{label}, {'reroll' if rerolled else modifier.label}"
        if modifier is not FLAT:
            prompt += f" {signed(modifier.total)}"
        prompt += f" vs {dc.label or 'DC'} {shown(dc.total)}"
        word = play.answers.next(
            FOUR_DEGREES.expected, prompt, lambda: odds() or _odds(modifier, dc) + _parts(modifier)
        )
        if word is not None and word.keyword == HERO:
            # The roll being replaced may have been the app's, so its die must not come back.
            play.update(draws=play.fight.draws + 1)
        else:
            called = Called(face=play.roll(D20, label)) if word is None else read_called(word)
            roll = _grade(play, called, modifier, dc)
            could = grave and word is None and not roll.passed and not rerolled
            if not play.answers.skip(HERO) and not (could and _wants_reroll(play, roller, roll)):
                return roll
        if rerolled:
            raise Refusal("A check can be rerolled only once")
        _spend_hero_point(play, roller)
        rerolled = True


def _grade(play: TacticalPlay, called: Called, modifier: Stat, dc: Stat) -> Roll:
    if called.degree is not None:
        return Roll(Degree(DEGREE_WORDS.index(called.degree)))
    total, face = play.total_of(called, modifier), called.face
    if modifier is FLAT:
        if not 1 <= total <= 20:
            raise Refusal("A flat check is a bare d20, from 1 to 20")
        face = total
    against = play.known(dc, "answer cs, s, f or cf, or ")
    return Roll(degree_of(total, against, face), total, face, against)


def _odds(modifier: Stat, dc: Stat) -> str:
    odds = chances(modifier, dc)
    return f"{odds[2] + odds[3]:.0%} success, {odds[3]:.0%} crit" if odds else ""


def _parts(modifier: Stat) -> str:
    return f" ({modifier.parts()})" if modifier.modifiers else ""


def _heroes(play: TacticalPlay, roller: str) -> list[str]:
    """Who could pay for a reroll, the likeliest first. Any of the crew may roll for a ship."""
    unit = play[roller]
    crew = play.fight.aboard(unit) if unit.kind == "ship" else [unit]
    able = [each for each in crew if each.side == PARTY and each.hero_points]
    able.sort(key=lambda each: (each.id != play.fight.order.active, -each.hero_points))
    return [each.id for each in able]


def _wants_reroll(play: TacticalPlay, roller: str, roll: Roll) -> bool:
    if not _heroes(play, roller):
        return False
    prompt = f"Rolled {roll.total}, a {roll.degree}"
    return play.offer(prompt, ["Spend a Hero Point to reroll"]) is not None


def _spend_hero_point(play: TacticalPlay, roller: str) -> None:
    heroes, typed = _heroes(play, roller), play.answers.typed
    crew = play.names(lambda unit: unit.kind == "crew")
    if typed and not is_called(typed[0]) and (named := find(typed[0].text, crew)):
        typed.popleft()
        heroes = [who for who in heroes if who == crew[named]]
    if not heroes:
        play.forbid("There is no Hero Point to spend on that roll")
        return
    left = play[heroes[0]].hero_points - 1
    play.change(heroes[0], hero_points=left)
    play.log(f"{play.called(heroes[0])} spends a Hero Point to reroll ({left} left)", "accent")


def worded(play: TacticalPlay, roll: Roll, roller: str, dc: Stat, dc_owner: str) -> str:
    """Such as " 28 vs Will DC 27". The players see only their own side's numbers."""
    if roll.total is None:
        return ""
    natural = f" (natural {roll.face})" if roll.face in (1, 20) else ""
    total, against = f" {roll.total}{natural}", f" vs {dc.label or 'DC'} {roll.dc}"
    if play[roller].side != PARTY:
        return veil(total + against)
    return total + play.if_ours(dc_owner, against)
