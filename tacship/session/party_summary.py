"""What each member of a party has left and is suffering from, in words that suit any rules."""

from collections.abc import Iterator
from typing import NamedTuple

from tacship.core.names import listing
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.carry_over import Lasting, items
from tacship.core.state.fight import PARTY, Fight


class Member(NamedTuple):
    who: str
    name: str
    #: Such as "level 3", or "" if it is not on file.
    level: str
    #: What its Hit Points are called.
    pool: str
    hp: int | None
    max_hp: int | None
    #: Such as "wounded 1" and "broken pilot".
    harm: list[str]
    #: Such as "Hero Points 2".
    supplies: list[str]
    #: "dead" or "destroyed", if it is.
    out: str | None


def members(rules: AnyRuleSet, party: Fight) -> Iterator[Member]:
    editing = rules.editing()
    for unit in party.combatants.values():
        if unit.side != PARTY:
            continue
        key = (editing.advancement if unit.is_ship else None) or "level"
        level = unit.sheet.on_file(key)
        lasting = [each for key, each in editing.carried(party, unit.id).items() if key != "hp_now"]
        yield Member(
            unit.id,
            unit.name,
            "" if level is None else f"{key} {level}",
            unit.pool_name,
            unit.hp,
            unit.max_hp,
            [_harm(each) for each in lasting if each.left is None and each.amount],
            [each.left for each in reversed(lasting) if each.left],
            unit.out,
        )


def _harm(lasting: Lasting) -> str:
    if isinstance(lasting.amount, int):
        return f"{lasting.label} {lasting.amount}"
    places = sorted(items(lasting.amount).elements())
    return f"{lasting.label} {listing(places, 'and', most=len(places))}"
