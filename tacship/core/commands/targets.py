"""Reading the names of combatants, and working out who is meant when none is typed."""

from collections.abc import Callable, Collection, Mapping, Sequence

from tacship.core.caching import keyed_by, latest
from tacship.core.commands.play import AnyPlay, Play
from tacship.core.commands.words import Word, Words, find, joined, name_length, whole_name_length
from tacship.core.errors import NotNow, Refusal, unknown
from tacship.core.names import begins, folded, listing, matching, slug, spelled, without_number
from tacship.core.state.fight import PARTY, C, Combatant, Fight

#: Says whether a combatant is one that may be named.
Fits = Callable[[C], object]

BEFORE_A_ROLL = ". Put nothing but a space before a roll"


@latest
def long_names(combatants: Mapping[str, Combatant]) -> Collection[str]:
    """Return the slugs of the combatants and places whose names have several words."""
    return {name for unit in combatants.values() for name in _long_names_of(unit)}


@keyed_by(lambda unit: (id(unit.sheet), unit.name, unit.contact and unit.contact_name))
def _long_names_of(unit: Combatant) -> list[str]:
    names = [slug(unit.name), *unit.sheet.place_names]
    if unit.contact:
        names.append(slug(unit.contact_name))
    return [name for name in names if "-" in folded(name)]


def maybe_who(play: Play[Fight, C], words: Words, fits: Fits[C] = bool) -> str | None:
    """Take the name of a combatant that fits, if that is what comes next."""
    us = play.fight.us
    if fits(play[us]) and words.keyword("us"):
        return us
    names = play.names(fits)
    words.offer(names)
    word = words.peek()
    if word is None:
        return None
    # In `break hulk pilot`, a creature called Hulk Pilot is not what is meant.
    if not word.stem and 0 < whole_name_length(word.parts, names) < len(word.parts):
        words.separate()
    length = name_length(words.ahead(), names)
    word = joined(words.ahead()[:length])
    typed = play.real_name(word.as_name)
    key = None if word.is_number else find(typed, _possible_names(play, typed, fits))
    if key is None:
        return None
    words.index += length
    return names[key]


def _possible_names(play: Play[Fight, C], typed: str, fits: Fits[C]) -> list[str]:
    """Return the slugs of the combatants that fit and that `typed` may mean.

    One combatant's full name never means another. Those who are out match only if no one else does.
    """
    key, names = slug(typed), play.names(fits)
    if whole := spelled(key, play.names()):
        return [name for name in whole if name in names]
    present = [name for name, each in names.items() if not play[each].out]
    return matching(key, present) or matching(key, names)


def join_name(play: Play[Fight, C], words: Words, fits: Fits[C] = bool) -> None:
    """Make one word of the name at the cursor, so that what follows it can be looked at."""
    if words:
        words.join(name_length(words.ahead(), play.names(fits)))


def give_back_number(play: Play[Fight, C], words: Words, fits: Fits[C] = bool) -> None:
    """Split `raider 2` at the cursor into a name and a number, if Raider names one combatant."""
    word = words.peek()
    if word and word.stem and len(_possible_names(play, word.stem, fits)) == 1:
        words.cut_number()


def who(play: Play[Fight, C], words: Words, what: str = "combatant", fits: Fits[C] = bool) -> str:
    found = maybe_who(play, words, fits)
    if found is None:
        raise unknown(words.take(f"the {what}").text, what, play.names(fits))
    return found


def family_of(play: AnyPlay, name: Word, target: str) -> str:
    """Return the stem that a bare number after this name belongs to: "raider" or "contact"."""
    if play.real_name(name.text) != name.text:
        return "contact"
    return without_number(slug(play[target].name))


def take_separator(play: AnyPlay, words: Words) -> str:
    """Pass over an `and` after a name. Return "and", or else "," if the name had one, or ""."""
    word, names = words.peek(), play.names()
    if word is not None and word.keyword == "and" and "and" not in names:
        pair = slug(" ".join(each.text for each in words.ahead()[:2]))
        if not any(begins(pair, name) for name in names):
            return words.take("and").keyword
    return "," if words.words[words.index - 1].punctuation == "," else ""


def spell_out_sibling(play: AnyPlay, words: Words, key: str, advice: str = "") -> None:
    """Replace the bare number at the cursor with the name `key`, or refuse if no one has it."""
    names = [*play.names(), *play.contacts()]
    if key not in names:
        there = listing(each for each in names if without_number(each) == without_number(key))
        raise Refusal(f"No target called '{key}'; try {there}{advice}")
    words.replace(words.index, 1, [words.words[words.index]._replace(text=key)])


def is_list(play: AnyPlay, words: Words, target: str, advice: str = "") -> bool:
    """Say whether `and` or a listed number follows the name just read, and move on to that name.

    The 2 of `raider 1, 2` becomes a whole name. With no Raider 2 it is refused, with `advice`.
    """
    name, start = words.words[words.index - 1], words.index
    separator, word = take_separator(play, words), words.peek()
    if separator and word and word.is_number and not word.is_signed:
        key, typed = f"{family_of(play, name, target)}-{word.text}", slug(name.text)
        # The 28 of `hulk, 28` is no name.
        if separator == "," and typed == without_number(typed) and key not in play.names():
            return False
        spell_out_sibling(play, words, key, advice)
        return True
    if separator == "and" and word and is_name(word, play.names()):
        return True
    words.index = start
    return False


def is_name(word: Word, names: Collection[str]) -> bool:
    return word.keyword == "us" or bool(matching(slug(word.text), names))


def refuse_list(play: AnyPlay, words: Words, target: str, action: str) -> None:
    """Refuse a list after the target of an action that takes only one."""
    if is_list(play, words, target, BEFORE_A_ROLL):
        raise Refusal(f"{action} takes one target{BEFORE_A_ROLL}")


def mover(play: Play[Fight, C], example: str = "use evade") -> C:
    """Return who takes a move: the one named by `WHO:`, or else the active combatant."""
    if play.who is not None:
        return play[play.who]
    active = play.fight.active
    if active is None:
        ours = (each.id for each in play.everyone() if each.side == PARTY and not each.is_ship)
        name = next(ours, "name")
        raise NotNow(f"No one is active, so say who does it, as in {name}: {example}")
    return play[active.id]


def usual_target(
    fight: Fight, side: str, legal: Sequence[str], distance: Callable[[str], int] = lambda _: 0
) -> str | None:
    """The only legal target, or else the one that this side last aimed at, or an obvious one."""
    if len(legal) == 1:
        return legal[0]
    last = fight.aimed.get(side)
    return last if last in legal else _obvious_target(fight, side, legal, distance)


def _obvious_target(
    fight: Fight, side: str, legal: Sequence[str], distance: Callable[[str], int]
) -> str | None:
    """For a side that the app rolls for: the party's ship, or else the one nearest target."""
    if not legal or not fight.table.app_rolls_for(side):
        return None
    if fight.us in legal:
        return fight.us
    least = min(map(distance, legal))
    nearest = [who for who in legal if distance(who) == least]
    return nearest[0] if len(nearest) == 1 else None


def usual_victim(fight: Fight) -> str:
    """Return the default target of `damage`: the acting side's last target, or its only foe."""
    side = fight.active.side if fight.active else PARTY
    last = fight.combatants.get(fight.aimed.get(side, ""))
    if last is not None and not last.out and not last.hidden:
        return last.id
    foes = [u.id for u in fight.present() if u.is_ship and u.side != side and not u.hidden]
    if len(foes) != 1:
        raise NotNow("Name the target")
    return foes[0]
