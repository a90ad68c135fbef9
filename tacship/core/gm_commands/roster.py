"""Who is in the fight: the `add`, `reveal`, `hide`, `out` and `end` commands."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from tacship.core import limits
from tacship.core.commands.answers import Mode
from tacship.core.commands.play import AnyPlay, P
from tacship.core.commands.stat_blocks import S, StatBlockRules, find_sheet
from tacship.core.commands.targets import is_list, is_name, maybe_who, who
from tacship.core.commands.words import Word, Words, joined, whole_name_length
from tacship.core.errors import Refusal, unknown
from tacship.core.gm_commands.set_fields import Fields
from tacship.core.names import folded, is_nearly, listing, matching, slug, spelled
from tacship.core.secrets import GM_ONLY, redact
from tacship.core.state.fight import PARTY, C, Combatant, Fight
from tacship.core.state.goals import DEFEAT, VICTORY
from tacship.core.views.wording import VICTORIES, outcome_clause

_REASONS = ("fled", "surrendered", "destroyed", "dead", "disabled", "escaped")
#: An `add` that gives one of these describes someone new.
_OWN_NUMBERS = ("hp", "max_hp", "size", "kind")
_NEW = "new"
_SHORTEST_HINT = 3


def read_newcomer(
    play: P, words: Words, rules: StatBlockRules[P, C, S, Any], fields: Fields
) -> tuple[int, str | None, S]:
    """Read `[COUNT] NAME`. Return the count, the table (None for a new name) and the sheet."""
    # The app numbers the copies, so a number after the name is not part of it.
    words.separate()
    library = [key for key, entry in play.library.entries.items() if entry.table in rules.tables]
    entries = dict.fromkeys([*play.fight.reserves, *library])
    in_fight = {slug(unit.sheet.name): unit for unit in play.everyone() if rules.table_of(unit)}
    in_fight.pop(fields.stock_name, None)
    keys = {key: key for key in (*entries, *in_fight)}
    count = None
    if not whole_name_length(words.ahead(), keys):
        count = words.maybe_number("the number of combatants", 1, limits.COMBATANTS)
        words.separate()
    words.offer(keys)
    ahead = words.ahead()
    words.join(max(whole_name_length(ahead, keys), _new_name_length(ahead, fields, keys)))
    name = words.peek()
    if name and spelled(slug(name.as_name), keys):
        known = words.whole_name(keys)
    else:
        own = list(play.fight.reserves)
        # A script cannot be asked, and may well have a Probe join its Probe Carrier.
        if play.by_event or play.answers.mode is not Mode.SCRIPT:
            own += (key for key, unit in in_fight.items() if unit.side != PARTY)
        known = _offer_entry(play, words, own, library, (*_OWN_NUMBERS, *rules.rated_by))
    if known and known in entries:
        table, sheet = find_sheet(play, known, rules.sheet, rules.tables)
        return count or sheet.count, table, sheet
    if known:
        return count or 1, rules.table_of(in_fight[known]), in_fight[known].sheet
    for problem in play.library.problems:
        play.log(f"{GM_ONLY}Left out of the library: {problem}", "warning")
    return count or 1, None, rules.sheet(name=words.take("the name").as_name.rstrip(","))


def _new_name_length(words: Sequence[Word], fields: Fields, keys: Collection[str]) -> int:
    """Count the words before the first field, taking a mistyped field for a field."""
    for at in range(1, len(words)):
        word = words[at]
        if words[0].quoted or fields.starts(words[at:]):
            return at
        # In `add probe a1`, with no Probe in the library, a1 may well be part of the name.
        if fields.is_shortened(word):
            name = joined(words[:at]).text
            if not name.islower() or matching(slug(name), keys):
                return at
        if word.is_number:
            return max(at - 1, 1)
        if word.text.islower() and is_nearly(word.text, fields.of_add):
            return at
    return len(words)


def _offer_entry(
    play: AnyPlay,
    words: Words,
    own: Collection[str],
    library: Collection[str],
    own_numbers: Collection[str],
) -> str | None:
    """If the name is part of some entries' names, ask which. Return it, or None for a new one.

    The fight's `own` foes and reserves come before the library's.
    """
    word = words.peek()
    if word is None or word.quoted or len(word.text) < _SHORTEST_HINT:
        return None
    name, *fields = words.ahead()
    found = matching(slug(name.text), dict.fromkeys([*own, *library]))
    found_here = [key for key in found if key in own]
    if not found or any(field.keyword in own_numbers for field in fields):
        return None
    # With only a later word in common, `add Hulk hidden` is hardly the library's Siren Hulk.
    starts_one = any(folded(key).startswith(folded(slug(name.text))) for key in found)
    # An event has to mean the same in the builder, in a forecast and in play, so it never asks.
    if play.by_event:
        if not (starts_one or name.text.islower()):
            return None
        found = found_here or found
        if len(found) > 1:
            raise Refusal(_which_entry(found, name))
        words.take("the name")
        return found[0]
    if fields and not (starts_one or found_here):
        return None
    if play.answers.mode is Mode.SCRIPT:
        # A script cannot be asked, so it is stopped only where a mistake is all but certain.
        if fields or not starts_one:
            return None
        raise Refusal(_which_entry(found, name))
    if play.answers.mode is not Mode.PREVIEW:
        play.library.mention(found)
    options = {key: key for key in found} | {_NEW: ""}
    chosen = play.choose(f"Add {listing(found, most=3)}, or a new {name.text}", "entry", options)
    if not chosen:
        return None
    words.take("the name")
    return chosen


def _which_entry(found: Sequence[str], name: Word) -> str:
    return f'Write add {listing(found)}; or for someone new, add "{name.text}"'


def reveal(play: AnyPlay, words: Words) -> None:
    unseen = maybe_who(play, words, lambda unit: unit.can_be_revealed)
    if unseen is None and not words:
        unseen = _likeliest_to_reveal(play, words)
    play.reveal(unseen or who(play, words))


def _likeliest_to_reveal(play: AnyPlay, words: Words) -> str:
    """A hazard comes last, since it is mostly found by a Seek or by setting it off."""
    hidden = [unit for unit in play.everyone() if unit.can_be_revealed and not unit.out]
    if not hidden:
        raise Refusal("Nothing is hidden")
    lurking = [unit for unit in hidden if unit.is_ship or unit.is_creature] or hidden
    if len(lurking) == 1:
        return lurking[0].id
    return who(play, words, fits=lambda unit: unit.can_be_revealed)


def hide(play: AnyPlay, words: Words) -> None:
    play.hide(who(play, words))


def out(play: AnyPlay, words: Words) -> None:
    leaving = [who(play, words)]
    words.offer(_REASONS)
    names, rest = play.names(), words.ahead()
    has_usual_reason = bool(rest) and rest[-1].keyword in _REASONS
    if has_usual_reason and len(rest) > 1 and rest[-2].keyword in ("is", "are", "has", "have"):
        words.replace(len(words.words) - 2, 1, [])
        rest = words.ahead()
    # Before a reason of the GM's own, only a whole name is taken for a name.
    shortened = has_usual_reason and all(is_name(word, names) for word in rest[:-1])
    while (word := words.peek()) and word.keyword not in _REASONS:
        is_whole = word.keyword == "us" or spelled(slug(word.as_name), names)
        if not (is_list(play, words, leaving[-1]) or shortened or is_whole):
            break
        leaving.append(who(play, words))
    if word and word.is_number:
        typed = f"{words.words[words.index - 1].text} {word.text}"
        raise unknown(typed, "combatant", names)
    reason = " ".join(word.as_name for word in words.rest()).lower().rstrip(".")
    for each in dict.fromkeys(leaving):
        if play.by_event and play[each].fate:
            # A surrender at half its Hit Points must not change one destroyed or wrecked.
            play.log(f"{GM_ONLY}{play[each].name} is out already", "dim")
        else:
            play.take_out(each, reason[: limits.NAME])


def evident_outcome(fight: Fight, foes: Iterable[Combatant]) -> str:
    """Work out how a fight ended from what became of the party's ship and of `foes`."""
    us, reasons = fight[fight.us], {foe.out for foe in foes}
    if us.out:
        return "escaped" if us.out in ("fled", "escaped") else "defeated"
    if None in reasons or not reasons:
        ours = {unit.out for unit in fight.party_creatures()}
        return "defeated" if us.hp == 0 or ours == {"dead"} else "ended"
    if "surrendered" in reasons:
        return "surrendered"
    return "fled" if reasons & {"fled", "escaped"} else "destroyed"


def with_goals(fight: Fight, evident: str) -> str:
    """Return how a fight ends, given how it would with no goals. A defeat outweighs a victory."""
    if fight.has_met(DEFEAT):
        return "defeated"
    if fight.has_met(VICTORY) and evident not in (*VICTORIES, "defeated"):
        return VICTORY
    return evident


def close_fight(play: AnyPlay, outcome: str, xp: int | None = None) -> None:
    """End the fight. `xp` is what the rules give, and that of each goal that is met is added."""
    met = [goal for goal in play.fight.goals.values() if goal.met]
    earning = [goal for goal in met if goal.xp]
    if earning:
        xp = (xp or 0) + sum(goal.xp for goal in earning)
    play.update(outcome=outcome, xp=xp)
    foes = play.fight.opposition()
    whole = outcome_clause(outcome, ((foe.name, foe.fate) for foe in foes), met)
    seen = ((foe.contact_name, foe.fate) for foe in foes if play.known_to_party(foe.id))
    public = outcome_clause(outcome, seen, [goal for goal in met if not goal.hidden])
    play.log(f"The fight is over{redact(whole, public)}", "round")
    for goal in earning:
        secrecy = GM_ONLY if goal.hidden else ""
        play.log(f"{secrecy}{goal.name}: {goal.xp:,} XP", "good")
