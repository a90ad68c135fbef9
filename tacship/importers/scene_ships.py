"""Reading the party's ship and each threat of a cinematic scene, with their actions."""

import re

from tacship.core.names import slug
from tacship.importers.abilities import add_ability, read_rules
from tacship.importers.damage import read_damage
from tacship.importers.disabling import skill_dcs
from tacship.importers.entry import AbilitySource, EntryBuilder, Fields
from tacship.importers.routine_effects import OWN_EFFECT
from tacship.importers.routines import set_routine
from tacship.importers.scene_outcomes import (
    POINTS,
    SceneNames,
    in_scene,
    read_outcomes,
    ship_mentions,
    threat_mentions,
    with_points,
)
from tacship.importers.stat_block import set_statistics
from tacship.importers.stat_block_actions import add_actions
from tacship.importers.stat_block_sections import split_sections
from tacship.importers.titles import Hints
from tacship.importers.values import leading_bracket, one_line, split_list
from tacship.kits.sf2e.ability_text import Context
from tacship.kits.sf2e.ability_text.reading import OUTCOME_KEYS
from tacship.kits.sf2e.content import SKILLS

_ROLES = re.compile(r"^Available Roles:? ?(.*)", re.M)
_BONUSES = re.compile(r"^Starship Bonus(?:es)?:? ?(.*)", re.M)
_INITIATIVE = re.compile(r"^Initiative[^\n+-]{0,40}([+-]\d{1,3})[,;]? ?", re.I | re.M)
_SHIELDS = re.compile(
    r"(?:^|(?<=[;,\d] ))Shields:? (\d{1,4})"
    r"(?:[ ,;(]{1,3}(?:[a-z]+ )?(\d{1,4})[^()\n;]{0,30}round\)?)?",
    re.M,
)
_SEATS = re.compile(r"(?:(\d) )?([a-z’' -]+?)(?: ?\(?[×x]?(\d)(?: seats)?\)?)?")
_DEGREE = re.compile(r"(?:^|(?<=[.;:)] ))((?:Critical )?(?:Success|Failure)):? ")
_WEAPON = re.compile(r"(?:[^.]{0,120}[ ;,])?Damage:? (?=\d+d\d)")
_HAS_RULE = re.compile(r"\dd\d|\bDC\b|\bcheck\b")
_OPPOSED = re.compile(
    r"\ban? (?P<skills>[A-Z][A-Za-z, ]{1,60}) check against (?P<who>the [\w -]{1,40})[’']s "
    r"(?P<defence>(?:Fortitude|Reflex|Will|Perception)(?= DC)|AC)\b"
)
_NUMBERS = ("hp", "ac", "fortitude", "reflex", "will", "hardness", "skills")
_DEFENCES = ("immunities", "weaknesses", "resistances")
_ACTION_KEYS = ("name", "summary", "attack", "check", "dc", "against", "save", "damage")


def read_ship(scene: EntryBuilder, text: str, names: SceneNames) -> Fields:
    roles, bonuses = _ROLES.search(text), _BONUSES.search(text)
    text = _BONUSES.sub(lambda found: f"Skills {found[1]}", _ROLES.sub("", text))
    ship, fields, _ = _read_statistics(scene, text)
    seats = map(_SEATS.fullmatch, split_list(one_line(roles[1] if roles else "").lower()))
    fields["roles"] = {
        _role(each[2], counted=bool(each[1])): int(each[1] or each[3] or 1)
        for each in seats
        if each
    }
    if bonuses and "skills" not in fields:
        scene.note_unapplied("Starship Bonuses", one_line(bonuses[1]))
    actions = [_crew_action(ship, each, fields["roles"], names) for each in ship.actions]
    for printed, action in zip(ship.actions, actions, strict=True):
        if action:
            scene.abilities[action["name"]] = _source(action, printed.get("summary", ""))
    passives = (each for each in ship.actions if each.get("cost") in ("passive", "reaction"))
    for passive in passives:
        scene.note_unapplied(passive["name"], passive.get("summary", ""))
    strikes = [_crew_weapon(strike, fields["roles"]) for strike in ship.strikes]
    scene.flags += [
        f"{name}: {flag}" for name, each in ship.abilities.items() for flag in each.flags
    ]
    lists = {"strikes": strikes, "actions": [action for action in actions if action]}
    return fields | {key: listed for key, listed in lists.items() if listed}


def read_threat(scene: EntryBuilder, text: str, ship: str, clocks: list[str]) -> tuple[str, Fields]:
    """Return its table and its keys. `ship` is the name of the party's."""
    initiative = _INITIATIVE.search(text)
    # A threat may have no statistic but this one, and its routine has to follow some.
    threat, fields, routine = _read_statistics(scene, _INITIATIVE.sub(r"Perception \1\n", text, 1))
    if initiative:
        fields["initiative"] = int(initiative[1])
    own_names = [each["name"].lower() for each in threat.strikes + threat.actions] + ["strike"]
    sentences = re.split(r"(?<=\.) ", leading_bracket(routine)[1])
    own = " ".join(each for each in sentences if not any(n in each.lower() for n in own_names))
    set_routine(threat, " ".join(each for each in sentences if each not in own), in_scene=True)
    steps = threat.fields.get("routine", [])
    if _HAS_RULE.search(own) or not steps:
        first = add_ability(threat, OWN_EFFECT, "1", [], own or routine)["name"]
        steps = [first, *steps] if routine.find(own[:20]) < len(routine) / 2 else [*steps, first]
    if slug(ship).split("-")[-1] not in slug(threat.name).split("-"):
        ours = ship_mentions(ship)
        threat.unread = {name: ours.sub(_as_target, each) for name, each in threat.unread.items()}
    read_rules(threat)
    scene.flags += [
        f"{threat.name}: {flag}" for each in threat.abilities.values() for flag in each.flags
    ]
    threat.note("Routine", routine)
    fields |= {"notes": threat.shortened(" ".join(threat.notes), "notes"), "routine": steps}
    for key, listed in (("strikes", threat.strikes), ("actions", threat.actions)):
        if listed:
            fields[key] = [_threat_action(each, clocks) for each in listed]
    actions = {each["name"]: each for key in ("strikes", "actions") for each in fields.get(key, ())}
    for name, source in threat.abilities.items():
        notes = " ".join(_notes(actions.get(name, {})))
        unread = (part for part in source.unread if part in notes or not POINTS.search(part))
        scene.abilities.setdefault(name, AbilitySource(source.text, tuple(unread)))
    return "enemies" if "ac" in fields else "hazards", fields


def _as_target(mention: re.Match[str]) -> str:
    return "The target" if mention[0][0].isupper() else "the target"


def _source(action: Fields, text: str) -> AbilitySource:
    """Return the text of one of the ship's actions, with whatever became only a note."""
    notes = [note for note in _notes(action) if note in text]
    return AbilitySource(text, tuple(sorted(notes, key=text.index)))


def _notes(action: Fields) -> list[str]:
    return [each["note"] for key in OUTCOME_KEYS for each in action.get(key, ()) if "note" in each]


def _read_statistics(scene: EntryBuilder, text: str) -> tuple[EntryBuilder, Fields, str]:
    """Read what it has in common with any stat block. Return its routine too."""
    name, _, body = text.partition("\n")
    entry = EntryBuilder("enemies", one_line(name.title() if name.isupper() else name))
    shields = _SHIELDS.search(body)
    sections = split_sections(_SHIELDS.sub("", body, 1), Hints(entry.name), ("speed", "stealth"))
    texts = {section.key: section.text for section in sections}
    entry.note("", one_line(texts["traits"]))
    set_statistics(entry, texts)
    add_actions(entry, sections, record=False)
    fields = {
        key: entry.fields[key] for key in ("name", *_NUMBERS, *_DEFENCES) if key in entry.fields
    }
    if shields:
        fields |= {"sp": int(shields[1]), "sp_per_round": int(shields[2] or 0)}
        if not shields[2]:
            scene.missing.append(f"{entry.name}: the Shields that it regains each round")
    if entry.notes:
        fields["notes"] = entry.shortened(" ".join(entry.notes), "notes")
    return entry, fields, texts.get("routine", "")


def _role(words: str, *, counted: bool) -> str:
    role = words.removeprefix("and ").strip()
    return role.removesuffix("s") if counted or role.endswith(("ers", "ots", "ains")) else role


def _picked(action: Fields) -> Fields:
    return {key: action[key] for key in _ACTION_KEYS if key in action}


def _cost(action: Fields) -> Fields:
    cost = action.get("cost", 1)
    return {"cost": cost if isinstance(cost, int) else 0}


def _roles_of(action: Fields, roles: Fields) -> Fields:
    """The roles that are printed among its traits."""
    marked = slug(" ".join(action.get("traits", ())))
    listed = [role for role in roles if slug(role) in marked]
    return {"role": listed} if listed else {}


def _crew_weapon(strike: Fields, roles: Fields) -> Fields:
    return _picked(strike) | _cost(strike) | _roles_of(strike, roles)


def _crew_action(ship: EntryBuilder, action: Fields, roles: Fields, names: SceneNames) -> Fields:
    """Return the keys of one of the ship's actions, or none for a weapon or a passive ability."""
    name, text = action["name"], action.get("summary", "")
    if action.get("cost") in ("passive", "reaction"):
        return {}
    if weapon := _WEAPON.match(text):
        ship.strikes.append(action | {"damage": read_damage(text[weapon.end() :]).dealt})
        return {}
    keys: Fields = {"name": name, **_cost(action), **_roles_of(action, roles)}
    lead, *degrees = _DEGREE.split(text)
    context = Context(scale="ship", owner=ship.name, name=name, cost=2)
    roll, names = _roll(lead, names)
    if roll:
        keys |= roll
        for degree, outcome in zip(degrees[::2], degrees[1::2], strict=True):
            keys[degree.lower().replace(" ", "_")] = read_outcomes(outcome.strip(), names, context)
        for degree, base in (("critical_success", "success"), ("critical_failure", "failure")):
            if f"{degree.replace('_', ' ').title()} As {base}" in text:
                ship.flag(f"Its {degree.replace('_', ' ')} builds on its {base}: check it", name)
    if text and (not roll or not degrees):
        keys["effect"] = [{"note": text}]
    return keys | {"summary": lead.strip()} if lead else keys


def _roll(text: str, names: SceneNames) -> tuple[Fields, SceneNames]:
    """Return the keys of a crew action's check, and the names with the threat that it opposes."""
    if dcs := skill_dcs(text):
        return {"dcs": dcs}, names
    found = _OPPOSED.search(text)
    if found is None:
        return {}, names
    skills = [word for word in found["skills"].lower().replace(",", "").split() if word != "or"]
    target = next((n for n in names.threats if threat_mentions(n).fullmatch(found["who"])), "")
    if not target or not set(skills) <= {*SKILLS, "perception"}:
        return {}, names
    return {"check": skills, "against": found["defence"].lower()}, names._replace(target=target)


def _threat_action(action: Fields, clocks: list[str]) -> Fields:
    keys, text = _picked(action), action.get("summary", "")
    for key in OUTCOME_KEYS:
        if key in action and key != "first":
            keys[key] = in_scene(action[key], text)
            if key != "effect":
                keys[key] = [with_points(each, clocks) for each in keys[key]]
    if (
        re.search(r"\b(?:all|each|every) (?:other )?(?:star)?ships?\b", text, re.I)
        and "save" in keys
    ):
        keys["target"] = "all"
    if text and keys.keys() <= {"name", "summary"}:
        keys["effect"] = [{"note": text}]
    return keys
