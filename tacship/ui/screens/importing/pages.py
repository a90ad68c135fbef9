"""The pages of the review: an entry's numbers, and each ability's text beside its rule."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from tacship.core.errors import Location
from tacship.importers.storing import OWN_FILE
from tacship.importers.summary import Ability, abilities_of, heading, marked, statistics
from tacship.ui.board.rows import Piece, Row, fit, wrap
from tacship.ui.screens.importing.corrections import Candidate

FLAG = "⚑"
#: On a narrower page the rule goes under the text.
_SIDE_BY_SIDE = 72
_BETWEEN: Piece = (" │ ", "frame")


def _wrapped(pieces: Iterable[Piece], width: int) -> list[Row]:
    return [row for piece in pieces for row in wrap((piece,), width, 2)]


def _flags(flags: Iterable[str]) -> Iterator[Piece]:
    return ((f"{FLAG} {flag[:1].upper()}{flag[1:]}", "danger bold") for flag in flags)


def _fate(candidate: Candidate) -> Iterator[Piece]:
    plan = candidate.plan
    if candidate.is_left_out:
        yield "Left out. x puts it back.", "warning"
    elif candidate.replaces:
        yield plan.replacing, "accent"
    elif plan.is_blocked and candidate.entry.table in OWN_FILE:
        yield from _flags([plan.note])
    elif plan.is_blocked:
        ways = "r replaces that, and n renames this." if plan.replacing else "n renames this."
        yield from _flags([f"{plan.note} This one is left out: {ways}"])
    elif plan.note:
        yield plan.note, "accent"


def entry_page(candidate: Candidate, width: int, height: int) -> list[Row]:
    entry = candidate.entry
    pieces = [(heading(entry).capitalize(), "dim"), *_fate(candidate), *_flags(entry.flags)]
    if entry.missing:
        pieces.append((f"Not found: {'; '.join(entry.missing)}", "warning"))
    pieces += ((line, "") for line in statistics(entry))
    rows = _wrapped(pieces, width)
    for ability in abilities_of(entry):
        rows += [(), ((ability.name, "strong"),), *ability_rows(ability, width)]
    notes = _wrapped(((f"Note: {remark}", "dim") for remark in entry.remarks), width)
    return [*rows, (), *notes]


def ability_page(candidate: Candidate, place: Location, width: int, height: int) -> list[Row]:
    ability = next((each for each in abilities_of(candidate.entry) if each.place == place), None)
    if ability is None:
        return []
    rows = ability_rows(ability, width)
    if ability.name in candidate.set_aside:
        rows += [(), (("Kept as text. t gives it its rule back.", "dim"),)]
    elif ability.source.unread:
        rows += [(), *wrap((("What is «marked» is left to you, in play.", "dim"),), width)]
    return rows


def form_page(candidate: Candidate, place: Location, width: int, height: int) -> list[Row]:
    """Paint an ability by its form. With little room that is its rule, which the form changes."""
    rows = ability_page(candidate, place, width, height)
    if len(rows) <= height:
        return rows
    rules = (
        "; ".join(each.rule()) for each in abilities_of(candidate.entry) if each.place == place
    )
    return [*_wrapped(((rule, "good") for rule in rules), width), (), *rows]


def _rule(ability: Ability) -> list[Piece]:
    return [(f"▸ {line}", "good") for line in ability.rule() or ["No rule: you apply it."]]


def ability_rows(ability: Ability, width: int) -> list[Row]:
    flags = _wrapped(_flags(ability.source.flags), width)
    rule = _rule(ability)
    if not ability.source.text:
        return flags + _wrapped(rule, width)
    text = tuple(
        (f"«{piece}»", "warning") if unread else (piece, "")
        for piece, unread in marked(ability.source)
    )
    if width < _SIDE_BY_SIDE:
        return [*flags, *wrap(text, width), *_wrapped(rule, width)]
    half = (width - len(_BETWEEN[0])) // 2
    pairs = zip_longest(wrap(text, half), _wrapped(rule, half), fillvalue=())
    return flags + [(*fit(left, half), _BETWEEN, *right) for left, right in pairs]
