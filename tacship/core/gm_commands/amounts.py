"""Reading the targets and amounts of `damage`, `heal` and similar commands."""

from collections.abc import Collection, Iterator

from tacship.core.commands.play import AnyPlay, Play
from tacship.core.commands.targets import (
    Fits,
    family_of,
    give_back_number,
    join_name,
    maybe_who,
    spell_out_sibling,
    take_separator,
    usual_victim,
    who,
)
from tacship.core.commands.words import IncompleteLine, Word, Words
from tacship.core.dice.expressions import read_dice
from tacship.core.errors import Refusal
from tacship.core.names import listing, matching, slug, spelled, without_number
from tacship.core.secrets import GM_ONLY
from tacship.core.state.fight import C, Fight

_SHARES = {"half": 0.5, "double": 2}
#: Among targets, these must not be taken for the start of a name such as Toll Cutter.
_FILLERS = ("and", "at", "for", "on", "the", "to")


def at_amount(words: Words) -> bool:
    word = words.peek()
    return word is not None and word.is_amount


def at_target(play: AnyPlay, words: Words) -> bool:
    """Say whether a target comes next. A combatant called D4 is one if an amount follows it."""
    word = words.peek()
    if word is None or not word.is_amount:
        return True
    return slug(word.text) in play.names() and any(each.is_amount for each in words.ahead()[1:])


def read_amount(play: AnyPlay, words: Words, label: str) -> int:
    dice = read_dice(words.amount("the amount").text)
    if not dice.groups and dice.bonus < 0:
        raise Refusal("An amount cannot be negative")
    return max(play.roll(dice, label), 0)


def read_target(
    play: Play[Fight, C], words: Words, what: str, fits: Fits[C], after_amount: Collection[str] = ()
) -> str:
    """Read a target before an amount. In `raider 2`, the 2 is the amount if no other follows."""
    join_name(play, words, fits)
    rest = words.ahead()[1:]
    if not any(word.is_amount for word in rest) or _follows_amount(play, rest[0], after_amount):
        give_back_number(play, words, fits)
    return who(play, words, what, fits)


def _follows_amount(play: AnyPlay, word: Word, after_amount: Collection[str]) -> bool:
    if word.is_amount or word.keyword in _SHARES:
        return False
    typed = slug(word.text)
    return word.keyword in after_amount or (
        bool(matching(typed, after_amount)) and not matching(typed, play.names())
    )


def read_target_or_us(play: Play[Fight, C], words: Words, fits: Fits[C]) -> str:
    return read_target(play, words, "target", fits) if at_target(play, words) else play.fight.us


def read_victims(
    play: Play[Fight, C], words: Words, fits: Fits[C], after_amount: Collection[str]
) -> dict[str, float]:
    """Read the targets of `damage`. Return the share of the damage that each takes, by id."""
    shares: dict[str, float] = {}
    for target in read_targets(play, words, "target", fits, after_amount):
        shares[target] = _SHARES.get(words.keyword(*_SHARES) or "", 1)
    return shares or {usual_victim(play.fight): 1}


def read_targets(
    play: Play[Fight, C], words: Words, what: str, fits: Fits[C], after_amount: Collection[str] = ()
) -> Iterator[str]:
    """Read and yield each target before an amount. The caller may read more words after each."""
    targets: list[str] = []
    while at_target(play, words):
        if targets and not words:
            words.offer(play.names(lambda unit: unit.id not in targets))
            raise IncompleteLine("Give the amount")
        _refuse_filler(play, words, first=not targets)
        targets.append(read_target(play, words, what, fits, after_amount))
        name = words.words[words.index - 1]
        yield targets[-1]
        _skip_to_next_target(play, words, name, targets[-1], after_amount)


def _skip_to_next_target(
    play: AnyPlay, words: Words, name: Word, target: str, after_amount: Collection[str]
) -> None:
    """Pass over an `and` after a target, and make the 2 of `raider 1, 2 10` a whole name."""
    separator = take_separator(play, words)
    number = words.peek()
    if number is None or not number.is_number or number.is_signed:
        return
    if separator != "and" and not _has_amount_later(play, words, after_amount):
        return
    key = f"{family_of(play, name, target)}-{number.text}"
    exists = key in play.names() or key in play.contacts()
    if separator:
        spell_out_sibling(play, words, key)
    elif exists and not name.quoted and slug(play.real_name(key)) != slug(play[target].name):
        both = f"{name.text}, {number.text}"
        raise Refusal(f"For two targets, write {both}. For a sum, put + between the amounts")
    else:
        _refuse_missing_copy(play, words, target)


def _has_amount_later(play: AnyPlay, words: Words, after_amount: Collection[str]) -> bool:
    """Say whether the number at the cursor could be a target, with the amount still to come."""
    rest = words.ahead()[1:]
    if not rest or rest[0].is_signed or _follows_amount(play, rest[0], after_amount):
        return False
    return any(word.is_amount for word in rest)


def _refuse_filler(play: AnyPlay, words: Words, *, first: bool) -> None:
    """Refuse the `to` of `damage to hulk 5`, though it may start a name."""
    word, after = words.peek(), words.peek(1)
    if word is None or after is None or word.keyword not in _FILLERS:
        return
    alone = first and (after.is_amount or after.keyword in _SHARES)
    inside_a_name = matching(slug(f"{word.text} {after.text}"), play.names())
    if not (alone or inside_a_name or word.keyword in play.names()):
        raise Refusal(f"Leave out '{word.text}', or type more of the name that it starts")


def _refuse_missing_copy(play: AnyPlay, words: Words, target: str) -> None:
    """Refuse `damage raider 3 10` when there is no Raider 3, instead of dealing 13 to Raider."""
    name, number, amount = words.words[words.index - 1], words.peek(), words.peek(1)
    if not (number and amount and number.is_number and amount.is_amount) or amount.is_signed:
        return
    typed = slug(name.text)
    if name.quoted or name.keyword == "us" or without_number(typed) != typed:
        return
    family = without_number(slug(play[target].name))
    known = [*play.names(), *play.fight.retired]
    if any(key != family and without_number(key) == family for key in known):
        there = listing(key for key in play.names() if without_number(key) == family)
        raise Refusal(
            f"No target called '{name.text} {number.text}'; try {there}. "
            f"For a sum, write {number.text}+{amount.text}"
        )


def read_damage(
    play: AnyPlay,
    words: Words,
    types: Collection[str],
    flags: Collection[str],
    later: Collection[str] = (),
) -> tuple[list[tuple[int, str]], list[str]]:
    """Read `damage`'s amounts with their types, and its flags. Stop at any `later` word."""
    parts: list[tuple[int, str]] = []
    given_flags = []
    no_target = words.index == 1
    while at_amount(words):
        is_bonus = words.ahead()[0].is_signed
        amount, kind = read_amount(play, words, "Damage"), ""
        word = words.peek()
        words.offer((*types, *flags))
        if word is not None and not at_amount(words) and word.keyword not in (*flags, *later):
            typed = slug(word.text)
            may_be_name = no_target or spelled(typed, play.names()) or not matching(typed, types)
            if typed not in types and may_be_name and maybe_who(play, words):
                raise Refusal(f"The target goes first: damage {word.text} {amount}")
            kind = words.one_of("damage type", types)
        if parts and not kind:
            before, its_kind = parts[-1]
            if its_kind and is_bonus:
                raise Refusal(f"A bonus goes before the type, as in 2d6+3 {its_kind}")
            if not its_kind:
                play.log(f"{GM_ONLY}{before} and {amount} are added together", "warning")
        parts.append((amount, kind))
        while flag := words.keyword(*flags):
            given_flags.append(flag)
    return parts, given_flags
