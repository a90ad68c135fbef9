"""Reading Foundry's NPC and hazard actors."""

from tacship.importers.abilities import add_ability
from tacship.importers.defences import DEFENCES, set_defence
from tacship.importers.entry import EntryBuilder
from tacship.importers.foundry_attacks import Zones, add_attacks
from tacship.importers.hazards import finish_hazard
from tacship.importers.values import Node
from tacship.kits.sf2e.ability_text import without_markup
from tacship.kits.spell_slots import SLOT_KEYS

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_DEFENCE_NUMBERS = {
    "hp": "attributes.hp.max",
    "ac": "attributes.ac.value",
    **{save: f"saves.{save}.value" for save in ("fortitude", "reflex", "will")},
}
#: Foundry's lengths of time, which are words or ISO 8601 durations.
_PERIODS = {
    "turn": "turn", "round": "round", "day": "day", "pt1m": "minute", "pt10m": "10 minutes",
    "pt1h": "hour", "pt24h": "day", "p1w": "week",
}  # fmt: skip


def read_npc(actor: Node) -> EntryBuilder:
    entry, speed = read_statistics("creatures", actor), actor["system.attributes.speed"]
    others = speed["otherSpeeds"].each()
    # A creature with no land Speed moves on the deck by its other one.
    own = speed if speed["value"].number or not others else others[0]
    entry.set_number("speed", own["value"])
    also = "also " if own is speed else ""
    entry.speeds["land"] = speed["value"].number or 0
    for other in others:
        entry.speeds[other["type"].word] = other["value"].number or 0
        entry.note_unapplied("Speed", f"{also}{other['type'].word} {other['value'].text} feet")
    add_items(entry, actor)
    return entry


def read_statistics(table: str, actor: Node) -> EntryBuilder:
    """Start an entry from an NPC, without its Speed and its items."""
    entry, system = _start(table, actor), actor["system"]
    for key, path in _DEFENCE_NUMBERS.items():
        entry.set_number(key, system[path])
    perception = system["perception.mod"] or system["attributes.perception.value"]
    entry.set_number("perception", perception)
    if (hardness := system["attributes.hardness.value"]).number:
        entry.set_number("hardness", hardness)
    for skill, value in system["skills"].pairs():
        entry.set_skill(skill, value["base"] or value["value"])
    entry.hp_note = _prose(system["attributes.hp.details"])
    entry.note_unapplied("Saves", _prose(system["attributes.allSaves.value"]))
    return entry


def read_hazard(actor: Node) -> EntryBuilder:
    entry, system = _start("hazards", actor), actor["system"]
    for key, path in (_DEFENCE_NUMBERS | {"hardness": "attributes.hardness"}).items():
        # Foundry stores 0 for a statistic that a hazard does not have.
        if system[path].number != 0:
            entry.set_number(key, system[path], expected=False)
    if entry.fields.get("hp", 0) > 1:
        # Foundry works this out, and does not store it.
        entry.fields["broken_threshold"] = entry.fields["hp"] // 2
    stealth = system["attributes.stealth.value"].number
    if system["details.isComplex"].is_true:
        entry.fields["complex"] = True
        if stealth is not None:
            entry.fields["stealth"] = stealth
    elif stealth is not None:
        entry.fields["stealth_dc"] = stealth + 10
        entry.remarks.append("Its Stealth DC is 10 more than the modifier that Foundry stores")
    entry.note("", _prose(system["details.description"]))
    entry.note("Stealth", _prose(system["attributes.stealth.details"]))
    add_items(entry, actor)
    disable, routine = system["details.disable"].text, system["details.routine"].text
    finish_hazard(
        entry, disable, routine if without_markup(routine) else "", usually_in_space=False
    )
    entry.note("Reset", _prose(system["details.reset"]))
    return entry


def set_adjustment(entry: EntryBuilder, actor: Node) -> None:
    """Foundry stores an elite or weak actor's numbers without the adjustment, as we do."""
    if (adjustment := actor["system.attributes.adjustment"].word) in ("elite", "weak"):
        entry.fields["adjustment"] = adjustment


def _prose(node: Node) -> str:
    return without_markup(node.text)


def _start(table: str, actor: Node) -> EntryBuilder:
    entry, system = EntryBuilder(table, actor["name"].text), actor["system"]
    entry.set_number("level", system["details.level.value"])
    set_adjustment(entry, actor)
    size, traits = system["traits.size.value"].word, system["traits.value"].words
    entry.add_traits([_SIZES.get(size, size), system["traits.rarity"].word, *traits])
    for key in DEFENCES:
        set_defence(entry, key, ", ".join(map(_defence, system["attributes"][key].each())))
    return entry


def _defence(defence: Node) -> str:
    text = f"{defence['type'].word or defence.word} {defence['value'].text}".strip()
    exceptions = ", ".join(defence["exceptions"].words)
    return f"{text} (except {exceptions})" if exceptions else text


def add_items(entry: EntryBuilder, actor: Node, zones: Zones | None = None) -> None:
    """Add its Strikes, abilities, lores and spells. A ship's ranges come from `zones`."""
    items: dict[str, list[Node]] = {}
    for item in actor["items"].each():
        items.setdefault(item["type"].word, []).append(item)
    for lore in items.get("lore", ()):
        entry.set_skill(lore["name"].word, lore["system.mod.value"])
    abilities = items.get("action", [])
    add_attacks(entry, items.get("melee", []), abilities, zones)
    for item in abilities:
        _add_action(entry, item["name"].text, item["system"])
    spells = [spell["name"].text for spell in items.get("spell", ())]
    if entry.table == "creatures":
        _set_magic(entry, actor, spells, items.get("spellcastingentry", []))
    else:
        entry.note_unapplied("Spells", ", ".join(spells))


def _add_action(entry: EntryBuilder, name: str, system: Node) -> None:
    cost = system["actionType.value"].word
    cost = system["actions.value"].text if cost == "action" else cost
    text = system["description.value"].text
    ability = add_ability(entry, name, cost, system["traits.value"].words, text)
    times, period = system["frequency.max"].number, _PERIODS.get(system["frequency.per"].word)
    if times and period:
        ability["limit"] = f"{times}/{period}"


def _set_magic(entry: EntryBuilder, actor: Node, spells: list[str], casting: list[Node]) -> None:
    """Read its spells, and the slots and numbers of the spellcasting entry with the highest DC."""
    entries = (each["system"] for each in casting)
    best = max(entries, key=lambda each: each["spelldc.dc"].number or 0, default=Node())
    entry.set_spells(spells, (best[f"slots.slot{rank}.max"].number for rank in SLOT_KEYS))
    entry.set_number("spell_dc", best["spelldc.dc"], expected=False)
    # Foundry stores 0 for a number that it does not have.
    if best["spelldc.value"].number:
        entry.set_number("spell_attack", best["spelldc.value"])
    if (points := actor["system.resources.focus.max"].number or 0) > 0:
        entry.fields["focus"] = points
