"""The parts of a damage line that are not sentences: its dice, its save and "plus Grab"."""

import re

from tacship.kits.sf2e.ability_text import standard, values
from tacship.kits.sf2e.ability_text.findings import (
    Findings,
    Gate,
    Result,
    Roll,
)
from tacship.kits.sf2e.ability_text.tokens import Token


def without_weapon(findings: Findings, tokens: list[Token], roll: Roll, gate: Gate) -> list[Token]:
    """Take out the weapon's own damage and save, and the follow-ups that it lists."""
    kept: list[Token] = []
    skip_to = 0
    for at, token in enumerate(tokens):
        after = [each.kind for each in tokens[at + 1 : at + 2]]
        is_item = at == 0 or tokens[at - 1].kind == "joiner"
        follow_up = standard.FOLLOW_UP.match(token.source or "", token.start) if is_item else None
        if token.start < skip_to:
            continue
        if token.start == 0 and token.kind in ("damage", "dice") and after in ([], ["joiner"]):
            is_dice = token.kind == "dice"
            findings.keys["damage"] = values.dice(token.text) if is_dice else values.damage(token)
            if not is_dice and token.parts["choice"]:
                findings.doubt("its damage has a choice of types, and the first is used")
        elif token.kind == "save" and roll.kind == "save" and not roll.keys and is_item:
            roll.keys["save"] = values.usual_name(token.parts["save"])
            if dc := re.search(r"\d+", token.text):
                roll.keys["dc"] = int(dc[0])
        elif follow_up and not findings.is_ship and _ends_item(token.source, follow_up.end()):
            findings.results.append(
                Result(follow_up[0], standard.follow_up_rider(follow_up), gate=gate)
            )
            skip_to = follow_up.end()
        else:
            kept.append(token)
    return kept


def _ends_item(text: str, at: int) -> bool:
    return at == len(text) or text.startswith(
        (",", ";", ".", " and", " plus", " or", " (", ")"), at
    )
