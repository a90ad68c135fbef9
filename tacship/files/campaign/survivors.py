"""`keep WHO as-is`: a foe's library entry, with its damage and what the party has learnt of it."""

from collections.abc import Callable
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from tacship.core.errors import Refusal
from tacship.core.library import Document, Library
from tacship.core.loading.documents import as_typed, value_at
from tacship.core.names import listing, slug
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.carry_over import items
from tacship.core.state.fight import Combatant, Fight
from tacship.files.encounters.encounter_file import DAMAGE_KEYS, JOINING
from tacship.files.library.keeping import find_survivor, keep_in_library, store

#: The keys that say what has happened to it, which every `keep` writes afresh.
_HISTORY = (*JOINING, "hidden", "items", "spent", "exhaustion")
_LEARNT = ("scanned", "identified", "recalled")


def as_it_is(ruleset: AnyRuleSet, fight: Fight, who: str) -> dict[str, Any]:
    """Return a combatant's stat block with its damage, and with at least 1 Hit Point."""
    unit, editing = fight[who], ruleset.editing()
    lasting = editing.carried(fight, who)
    fields = {k: v for k, v in as_typed(unit.sheet).items() if k not in (*_HISTORY, *lasting)}
    if unit.hp is None:
        fields["damage_taken"] = unit.taken
    elif unit.hp != unit.sheet.on_file("hp"):
        fields["hp_now"] = max(unit.hp, 1)
    for key, each in lasting.items():
        if each.counts is not None:
            # An item that has run out stays listed, or it would no longer be counted.
            fields[key] = {name: count for name, count in each.counts if count or key != "spent"}
        elif not isinstance(each.amount, int):
            fields[key] = sorted(items(each.amount).elements())
        elif not key.endswith("_now"):
            fields[key] = each.amount
    fields |= editing.learnt(fight, who)
    history = (*_HISTORY, *lasting)
    kept = {key: value for key, value in fields.items() if value or key not in history}
    return kept | {"survived": fight.title}


def in_words(fields: Document, unit: Combatant) -> str:
    """Word what an entry keeps of a fight, as in "Hull 8, broken pilot, scanned"."""
    said = []
    for key, value in fields.items():
        label = unit.pool_name if key == "hp_now" else key.replace("_", " ")
        if key not in _HISTORY or key == "survived" or isinstance(value, dict):
            continue
        if value is True:
            said.append(label)
        else:
            said.append(f"{label} {listing(value, 'and') if isinstance(value, list) else value}")
    return ", ".join(said) or "unharmed"


def name_to_keep(unit: Combatant, library: Library, is_ours: Callable[[str], bool]) -> str:
    """Return its own name, or "Returning NAME" if that would hide a stock entry or a copy.

    `is_ours` says whether this fight has kept someone under a name already.
    """
    is_copy = slug(unit.name) != slug(unit.sheet.name) and unit.name[-1].isdigit()
    entry = library.entries.get(slug(unit.name))
    if not is_copy and (entry is None or "survived" in entry.fields):
        return unit.name
    returning = f"Returning {unit.name}"
    for name in (returning, *(f"{returning} {letter}" for letter in ascii_uppercase[1:])):
        if slug(name) not in library.entries or is_ours(name):
            return name
    raise Refusal("Give it a name of its own: keep WHO as-is NAME")


def keep_survivor(
    ruleset: AnyRuleSet,
    table: str,
    fields: Document,
    arrived_as: Callable[[], Document],
    *,
    write: bool,
) -> tuple[Path, bool]:
    """Store a survivor, and return its file and whether that was an update.

    `arrived_as` gives its sheet as it joined the fight.
    """
    found = find_survivor(ruleset, fields["name"])
    if found is None:
        return keep_in_library(ruleset, table, fields, write=write), False
    draft, entry = found
    stored, before = value_at(draft.tables, entry), arrived_as()
    # If it came from this entry, what has not changed in the fight stays as the GM now has it.
    if "survived" not in before:
        before = stored
    for key in {**stored, **fields}:
        is_news = key in _HISTORY or fields.get(key) != before.get(key)
        if is_news and key != "from" and fields.get(key) != stored.get(key):
            draft = draft.put((*entry, key), fields.get(key))
    return store(ruleset, draft, fields["name"], write=write), True


def retire_survivor(ruleset: AnyRuleSet, name: str) -> None:
    """Make a kept foe a plain entry, with no history. Encounters that are `from` it still open."""
    found = find_survivor(ruleset, name)
    if found is None:
        raise Refusal(f"Your library has no survivor called {name}")
    draft, entry = found
    for key in (*DAMAGE_KEYS, *_LEARNT, "spent", "exhaustion", "survived"):
        if key in value_at(draft.tables, entry):
            draft = draft.put((*entry, key), None)
    store(ruleset, draft, name, write=True)
