"""Reading the Strikes, abilities and spells of a stat block's text."""

import re
from itertools import takewhile

from tacship.core.names import slug
from tacship.importers.abilities import add_printed_ability
from tacship.importers.costs import read_cost
from tacship.importers.entry import EntryBuilder, Fields
from tacship.importers.stat_block_sections import StatSection
from tacship.importers.values import Node
from tacship.importers.weapons import add_area_weapon, add_strike

_WEAPONS = ("strike", "area")
#: The modifier may have lost its sign, and may be followed by those of later attacks.
_STRIKE = re.compile(
    r"(?P<name>.{1,80}?)(?: ?(?P<signed>[+-] ?\d{1,3})| (?P<unsigned>\d{1,2}))"
    r"(?: ?\[[^\[\]]{0,20}\]|(?: ?/ ?[+-]?\d{1,2}){2})?(?: to hit)?"
    r"(?= ?(?:[(,;]|$|Damage|Effect|\d+d\d))[ ,;]*(?P<rest>.*)",
    re.I,
)
_NAME = re.compile(r"(?P<name>.{1,80}?)(?: [+-]?\d{1,2})?(?= ?[(,;]| Damage| \d+d\d|$)", re.I)
#: Archives of Nethys's Starfinder pages lose their plus signs. No die has the sides that these
#: digits would make, so "1d43" can only be 1d4+3.
_JOINED_DICE = re.compile(r"\b(\d{1,2}d(?:1[02]|[23468]))(?: (?=\d+ [a-z]))?([1-9]\d?)(?![\d+-])")
#: A line that has come past its comma, and does not stop at a label or before a rider.
_WHOLE_LINE = re.compile(r", \w.*+(?<! plus)(?<! and)(?<! Damage)(?<! Effect)")
_LOOKS_ACTIVE = re.compile(r"\dd\d|\bDC ?\d|\bEffect\b")
_CASTING = re.compile(r"DC ?(\d{1,2})\b(?:,? attack \+?(\d{1,2})\b)?")


def add_actions(entry: EntryBuilder, sections: list[StatSection], *, record: bool) -> None:
    """Add them all. With `record`, the text is that of an Archives of Nethys search record."""
    strikes = (_STRIKE.match(section.text) for section in sections if section.key == "strike")
    lost_signs = any(strike and strike["unsigned"] for strike in strikes)
    weapons, last_copy = _each_once([section for section in sections if section.key in _WEAPONS])
    # Strikes go first, so that an area attack with the same name is the one to be renamed.
    for section in sorted(weapons, key=lambda section: section.key != "strike"):
        _add_weapon(entry, section, expect_lost_signs=lost_signs or record)
    sidebar = _sidebar_start(sections, last_copy) if lost_signs or record else None
    riders = slug(" ".join(section.text for section in weapons))
    for section in sections:
        in_sidebar = sidebar is not None and section.start > sidebar
        if section.key == "spells" and not in_sidebar:
            _note_spells(entry, section)
        elif section.key == "ability":
            is_aside = in_sidebar and slug(section.name) not in riders
            if is_aside and section.cost == "passive":
                continue
            ability = add_printed_ability(entry, section.name, section.cost, section.text)
            if is_aside:
                entry.flag("It may be from a sidebar, and not its own", ability["name"])
    if entry.table != "hazards" and weapons and not any(each.cost for each in weapons):
        _flag_lost_costs(entry)
    if lost_signs:
        entry.remarks.append(
            "Archives of Nethys leaves out its attacks' traits, and the abilities that follow"
            " them in the book. Its plus signs are put back"
        )


def _flag_lost_costs(entry: EntryBuilder) -> None:
    """Some PDF readers drop the action icons, and then an action looks like a passive ability."""
    if all(action.get("cost") in ("passive", "reaction") for action in entry.actions):
        for action in entry.actions:
            if action.get("cost") == "passive" and _LOOKS_ACTIVE.search(action.get("summary", "")):
                entry.flag(
                    "The text has no action costs, so it is taken as passive", action["name"]
                )


def _each_once(weapons: list[StatSection]) -> tuple[list[StatSection], StatSection | None]:
    """Drop the second copy that a web page may print of each. Return the last of those too."""
    once: list[StatSection] = []
    last_copy = None
    for weapon in weapons:
        for index, earlier in enumerate(once):
            if shared := _shared_line(earlier, weapon):
                once[index], last_copy = earlier._replace(text=shared), weapon
                break
        else:
            once.append(weapon)
    return once, last_copy


def _shared_line(first: StatSection, second: StatSection) -> str:
    """Return the line that both print, if they differ only in a heading that has run on to it."""
    words, others = first.text.split(), second.text.split()
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(words, others, strict=False))
    shared = [word for word, _ in pairs]
    following = words[len(shared) :][:1] + others[len(shared) :][:1]
    if first.name != second.name or not all(word[0].isupper() for word in following):
        return ""
    line = " ".join(shared)
    return line if not following or _WHOLE_LINE.search(line) else ""


def _sidebar_start(sections: list[StatSection], last_copy: StatSection | None) -> int | None:
    """Where the stat block ends, on a page that prints sidebars after it with no separator."""
    if last_copy:
        return last_copy.start
    speed = next((section.start for section in sections if section.key == "speed"), None)
    if speed is None or any(s.cost not in ("", "passive") for s in sections if s.start > speed):
        return None
    return speed


def _add_weapon(entry: EntryBuilder, section: StatSection, *, expect_lost_signs: bool) -> None:
    text = _JOINED_DICE.sub(r"\1+\2", section.text)
    weapon = (
        _add_area(entry, section, text)
        if section.key == "area"
        else _add_strike(entry, section, text)
    )
    if weapon and text != section.text and not expect_lost_signs:
        entry.flag("Its dice seem to have lost a plus sign, which is put back", weapon["name"])


def _add_area(entry: EntryBuilder, section: StatSection, text: str) -> Fields | None:
    named = _NAME.match(text)
    if named is None:
        entry.note_unapplied(section.name.title(), text)
        return None
    name = named["name"]
    if not section.cost:
        entry.missing.append(f"{name}: cost (it is given 2 actions)")
    cost = read_cost(entry, name, section.cost or "2")
    return add_area_weapon(entry, name, section.name, cost, name + text[named.end() :])


def _add_strike(entry: EntryBuilder, section: StatSection, text: str) -> Fields | None:
    match, named = _STRIKE.match(text), _NAME.match(text)
    # In "claw, 1d6+2 slashing" the modifier is missing, and the +2 is not it.
    if match and not re.search(r"\dd\d+$|,", match["name"]):
        name, attack, rest = match["name"], match["signed"] or match["unsigned"], match["rest"]
    elif named:
        name, attack, rest = named["name"], "", text[named.end() :].lstrip(" ,;")
    else:
        entry.flag(f"A {section.name} Strike could not be read, and is in the notes")
        entry.note(section.name.capitalize(), text)
        return None
    strike = add_strike(entry, name, Node(attack), [], rest, melee=section.name == "melee")
    if section.cost not in ("", "one-action"):
        strike.update(read_cost(entry, name, section.cost))
    return strike


def _note_spells(entry: EntryBuilder, section: StatSection) -> None:
    """Keep the list as text, as it gives ranks and uses that `spells` cannot hold."""
    entry.note_unapplied(section.name, section.text)
    casting = _CASTING.search(section.text)
    if casting and entry.table == "creatures" and "Rituals" not in section.name:
        for key, number in (("spell_dc", casting[1]), ("spell_attack", casting[2])):
            if number:
                entry.fields[key] = max(int(number), entry.fields.get(key, 0))
