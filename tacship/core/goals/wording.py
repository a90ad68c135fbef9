"""A test of a `when` in plain words, such as "round 3 begins"."""

from tacship.core.commands.play import AnyPlay
from tacship.core.goals.waiting import check_when
from tacship.core.names import matching, slug
from tacship.core.state.fight import Fight
from tacship.core.state.subjects import subject_of

#: For each word that stands for a whole side, what one of its members is called.
_MEMBERS = {"enemies": "enemy", "party": "PC"}


def in_words(play: AnyPlay, text: str) -> str:
    """Raises Refusal if the test could never hold."""
    test, who, values = check_when(play, text)
    names = [_subject(play.fight, who)] if who else []
    kinds = [word for word in test.usage.split() if word.isupper()][len(names) :]
    names += (_value(play.fight, kind, value) for kind, value in zip(kinds, values, strict=True))
    return test.wording.format(*names) if test.wording else text


def _subject(fight: Fight, who: str) -> str:
    key, units, least = subject_of(fight, who)
    if key not in _MEMBERS and least is None and len(units) <= 1:
        return units[0].name if units else who
    noun = _MEMBERS.get(key) or (units[0].sheet.name if units else key)
    if least is None:
        return f"every {noun}"
    return f"any {noun}" if least == 1 else f"each of any {least} ({noun})"


def _value(fight: Fight, kind: str, value: str | int) -> str:
    if kind not in ("CLOCK", "GOAL"):
        return str(value)
    named = fight.clocks if kind == "CLOCK" else fight.goals
    return next((named[key].name for key in matching(slug(str(value)), named)), str(value))
