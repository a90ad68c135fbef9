"""Collecting an entry's abilities, and having the reader of ability text turn them into rules."""

import re

from tacship.importers.costs import read_cost
from tacship.importers.entry import AbilitySource, EntryBuilder, Fields
from tacship.importers.riders import settle_riders
from tacship.importers.tiers import by_actions_spent
from tacship.importers.titles import run_on_passive
from tacship.importers.values import leading_bracket, split_list
from tacship.kits.sf2e.ability_text import (
    Context,
    Reading,
    read_ability,
    read_remembering,
    read_riders,
    with_later_part,
    without_markup,
)
from tacship.kits.sf2e.ability_text.reading import OUTCOME_KEYS

_HEALING = re.compile(r"(fast healing|regeneration) \d{1,3}\b(?: \([^()]{1,200}\))?", re.I)
_AURA_SIZE = re.compile(r"(\d{1,3}) (?:zones?|feet)\.")
ROLLS_INITIATIVE = re.compile(r"\brolls? (?:for )?initiative", re.I)


def add_ability(entry: EntryBuilder, name: str, cost: str, traits: list[str], text: str) -> Fields:
    """Add an ability, whose text may have Foundry's markup. `read_rules` reads it later."""
    plain = without_markup(text)
    if tiers := by_actions_spent(plain):
        return _add_tiers(entry, name, traits, tiers)
    if cost == "passive" and plain.startswith("Trigger"):
        cost = "reaction"
        entry.remarks.append(f"{name}: it has a trigger and no cost, so it is a reaction")
    ability: Fields = {"name": entry.unused_name(name), **read_cost(entry, name, cost)}
    if traits:
        ability["traits"] = traits
    if plain:
        ability["summary"] = entry.shortened(plain, name)
    entry.actions.append(ability)
    entry.unread[ability["name"]] = text
    entry.abilities[ability["name"]] = AbilitySource(plain)
    return ability


def _add_tiers(
    entry: EntryBuilder, name: str, traits: list[str], tiers: list[tuple[str, str]]
) -> Fields:
    """Add an ability for each number of actions. The cheapest keeps the name, and is returned."""
    entry.remarks.append(
        f"{name}: it is listed for each number of actions, each with its own limit"
    )
    (cost, text), *dearer = tiers
    cheapest = add_ability(entry, name, cost, traits, text)
    for cost, text in dearer:
        add_ability(entry, f"{name} {cost.replace('-', ' ').title()}", cost, list(traits), text)
    return cheapest


def add_printed_ability(entry: EntryBuilder, name: str, cost: str, text: str) -> Fields:
    """Add an ability whose text may start with its traits in brackets."""
    bracketed, rest = leading_bracket(text)
    if re.search(r"\d", bracketed):
        return add_ability(entry, name, cost, [], text)
    return add_ability(entry, name, cost, split_list(bracketed.lower()), rest)


def without_passives(entry: EntryBuilder, text: str) -> str:
    """If a statistic's text runs on into passive abilities, add those and return the rest."""
    found = run_on_passive(text, entry.name)
    own = text[: found[0]].strip() if found else text
    while found:
        start, name = found
        text = text[start + len(name) :].strip()
        found = run_on_passive(text, entry.name)
        add_printed_ability(entry, name, "passive", text[: found[0]].strip() if found else text)
    return own


def read_rules(entry: EntryBuilder) -> None:
    """Read every ability and rider, now that the rest of the stat block is known."""
    _add_healing(entry)
    if not entry.unread:
        return
    context = _context(entry)
    for action in entry.actions:
        if (text := entry.unread.get(action["name"])) is not None:
            _read_action(entry, action, text, context)
    for strike in entry.strikes:
        if (text := entry.unread.get(strike["name"])) is not None:
            own = context._replace(name=strike["name"])
            reading = read_remembering(read_riders, text, own, area="save" in strike)
            strike.update({key: reading.keys[key] for key in OUTCOME_KEYS if key in reading.keys})
            _keep_source(entry, strike["name"], reading)
    settle_riders(entry)


def _add_healing(entry: EntryBuilder) -> None:
    """Make an ability of the fast healing or regeneration after its Hit Points, if it has none."""
    note = entry.hp_note
    if healing := _HEALING.search(note):
        name = healing[1].title()
        own = [each["name"] for each in entry.actions if each["name"].title().startswith(name)]
        if not own:
            add_ability(entry, name, "passive", [], healing[0])
            note = note.replace(healing[0], "").replace("()", "")
        elif not without_markup(entry.unread.get(own[0], "")):
            entry.unread[own[0]] = healing[0]
        if name == "Regeneration":
            entry.remarks.append("It is out at 0 Hit Points, even while it regenerates")
    entry.note_unapplied("HP", note)


def _context(entry: EntryBuilder) -> Context:
    hazard = entry.table == "hazards"
    in_space = entry.table == "enemies" or (hazard and "aboard" not in entry.fields)
    melee = (strike for strike in entry.strikes if "melee" in strike.get("traits", ()))
    return Context(
        scale="ship" if in_space else "creature",
        level=entry.level,
        owner=entry.name,
        kinds=tuple(entry.traits),
        hazard=hazard,
        strikes=tuple(strike["name"] for strike in entry.strikes),
        melee_strikes=tuple(strike["name"] for strike in melee),
        auras=tuple(
            (action["name"], int(size[1]))
            for action in entry.actions
            if (size := _AURA_SIZE.match(action.get("summary", "")))
        ),
        abilities={action["name"]: action.get("cost", 1) for action in entry.actions},
    )


def _read_action(entry: EntryBuilder, action: Fields, text: str, context: Context) -> None:
    name, traits = action["name"], tuple(action.get("traits", ()))
    context = context._replace(name=name, cost=action.get("cost"), traits=traits)
    reading, later = read_remembering(read_ability, text, context), None
    if reading.doubts and not entry.has_action(later_name := f"{name:.50} Later"):
        reading, later = with_later_part(reading, context, later_name)
    if later:
        entry.actions.append(later | {"name": entry.unused_name(later["name"])})
    action.update(reading.keys)
    _keep_source(entry, name, reading)
    is_reaction = action.get("cost") in ("reaction", "free")
    if is_reaction and entry.fields.get("complex") and ROLLS_INITIATIVE.search(reading.text):
        _sleep_until(entry, action)


def _sleep_until(entry: EntryBuilder, action: Fields) -> None:
    """Keep a complex hazard out of the order until this reaction goes off."""
    if "trigger" in action:
        # Once it has woken, its routine takes over.
        action.setdefault("limit", "1/day")
    elif action["cost"] == "reaction":
        entry.remarks.append(f"It takes no turns until you have it use {action['name']}")
    else:
        return
    entry.fields["dormant"] = True


def _keep_source(entry: EntryBuilder, name: str, reading: Reading) -> None:
    earlier = entry.abilities.get(name, AbilitySource("")).flags
    flags = (*earlier, *reading.doubts)
    entry.abilities[name] = AbilitySource(reading.text, reading.unread_text, flags)
