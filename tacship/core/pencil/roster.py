"""The GM's pencil on the roster: who is in the fight, whether they are seen, and how it ends."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.language.verbs import Verb
from tacship.core.language.words import Words, find, unknown
from tacship.core.names import slug
from tacship.core.naming import maybe_who, who
from tacship.core.play import AnyPlay
from tacship.core.secrets import GM_ONLY, veil
from tacship.core.statblock import StatBlock
from tacship.core.state import PARTY, Combatant, Fight
from tacship.core.wording import OUTCOMES, VICTORIES, because

S = TypeVar("S", bound=StatBlock)

_REASONS = ("fled", "surrendered", "destroyed", "dead", "disabled", "escaped")


def find_sheet(play: AnyPlay, name: str, form: type[S], tables: Collection[str]) -> tuple[str, S]:
    """A reserve or a library entry, with the table that it belongs under."""
    if reserve := play.fight.reserves.get(slug(name)):
        return reserve.table, reserve.sheet
    entry = play.library.entries.get(slug(name))
    if entry is None or entry.table not in tables:
        known = [*play.fight.reserves, *play.library.entries]
        raise unknown(name, "reserve or library entry", known)
    return entry.table, form.model_validate(entry.fields)


def read_newcomer(
    play: AnyPlay, words: Words, form: type[S], tables: Collection[str]
) -> tuple[int, str | None, S]:
    """The `[COUNT] NAME` of `add`: how many, the table if the name is known, and the stat block."""
    count = words.maybe_number("the number of combatants", 1, limits.COMBATANTS)
    shelf = [key for key, entry in play.library.entries.items() if entry.table in tables]
    known = words.whole_name({key: key for key in [*play.fight.reserves, *shelf]})
    if known:
        table, sheet = find_sheet(play, known, form, tables)
        return count or sheet.count, table, sheet
    for problem in play.library.problems:
        play.log(f"{GM_ONLY}Left out of the library: {problem}", "warning")
    return count or 1, None, form(name=words.take("the name").text)


def reveal(play: AnyPlay, words: Words) -> None:
    unseen = maybe_who(play, words, lambda unit: unit.hidden or unit.has("hidden"))
    play.reveal(unseen or who(play, words))


def hide(play: AnyPlay, words: Words) -> None:
    play.hide(who(play, words))


def out(play: AnyPlay, words: Words) -> None:
    leaving = [who(play, words)]
    words.offer(_REASONS)
    reason = [word.text for word in words.rest()]
    # A reason of the GM's own is not searched for names, unless it is nothing but whole ones.
    usual = reason[-1:] if reason and reason[-1].lower() in _REASONS else []
    names, others = play.names(), reason[: len(reason) - len(usual)]
    found = [find(word, names) if usual else slug(word) for word in others]
    if all(key in names for key in found):
        leaving, reason = [*leaving, *(names[key] for key in found if key)], usual
    for each in dict.fromkeys(leaving):
        play.take_out(each, " ".join(reason).lower()[: limits.NAME])


def remove_with(
    play: AnyPlay, unit: Combatant, carried: Collection[Combatant], remedy: str
) -> None:
    """Remove a combatant with all that it carries. `remedy` says how to get the crew off first."""
    if unit.id == play.fight.us:
        raise Refusal("The party's ship cannot be removed. You can mark it out")
    if any(other.side == PARTY and other.is_creature and not other.out for other in carried):
        raise Refusal(f"Crew are aboard {unit.name}. Move them with {remedy} first")
    for gone in (*carried, unit):
        play.log(f"{play.called(gone.id)} is removed", "dim")
        play.remove(gone.id)


def read_outcome(play: AnyPlay, words: Words, foes: Collection[Combatant]) -> str:
    """The outcome that `end` names, or else the evident one. A victory takes these foes out."""
    if play.fight.outcome:
        raise Refusal("The fight has already ended")
    words.offer(OUTCOMES)
    outcome = words.one_of("outcome", OUTCOMES) if words else evident_outcome(play.fight, foes)
    for foe in foes:
        if outcome in VICTORIES and not foe.out:
            play.take_out(foe.id, "" if outcome == "destroyed" else outcome)
    return outcome


def evident_outcome(fight: Fight, foes: Iterable[Combatant]) -> str:
    us, reasons = fight[fight.us], {foe.out for foe in foes}
    if us.out:
        return "escaped" if us.out in ("fled", "escaped") else "defeated"
    if None in reasons or not reasons:
        return "defeated" if us.hp == 0 else "ended"
    if "surrendered" in reasons:
        return "surrendered"
    return "fled" if reasons & {"fled", "escaped"} else "destroyed"


def close_fight(play: AnyPlay, outcome: str, xp: int | None = None) -> None:
    play.update(outcome=outcome, xp=xp)
    foes = play.fight.opposition()
    whole = because(outcome, ((foe.name, foe.fate) for foe in foes))
    seen = (foe for foe in foes if play.known_to_party(foe.id))
    public = because(outcome, ((foe.contact_name, foe.fate) for foe in seen))
    play.log(f"The fight is over{veil(whole, public)}", "round")


VERBS = (
    Verb("reveal", "WHO", "Show something that was undetected or hidden.", reveal, "v"),
    Verb("hide", "WHO", "Make something undetected.", hide),
    Verb("out", "WHO... [REASON]", "Mark someone as fled, surrendered or destroyed.", out),
)
