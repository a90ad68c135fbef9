"""The help's glossary: actions, upgrades, weapons, conditions and traits."""

from collections.abc import Iterator

from tacship.core.loading.content import topics
from tacship.core.names import counted
from tacship.core.views.models import Topic
from tacship.kits.sf2e.classes import CLASSES, class_summary, features
from tacship.kits.sf2e.gear import grenades
from tacship.rules.tactical import content
from tacship.rules.tactical.actions.classes import class_action
from tacship.rules.tactical.actions.gear import grenade
from tacship.rules.tactical.actions.options import cost_glyphs
from tacship.rules.tactical.content.actions import Action


def _action(action: Action, kind: str) -> Topic:
    terms = [cost_glyphs(action), *filter(None, (action.limit, *action.traits))]
    if action.grade:
        terms.append(f"{content.GRADES[action.grade]} grade")
    return Topic(action.name, kind, f"{action.summary} ({', '.join(terms)})")


def _class_topics(name: str) -> Iterator[Topic]:
    yield Topic(name.capitalize(), "class", class_summary(name))
    seen = {action.key for each in content.UPGRADES.values() for action in each.actions}
    for index, feature in enumerate(features(name)):
        if feature.key in seen:
            continue
        seen.add(feature.key)
        action = class_action(name, index, feature.level)
        terms = {"subclass": feature.subclass, "feat": feature.feat, "upgrade": feature.upgrade}
        notes = [f"Takes the {what} {key.replace('-', ' ')}." for what, key in terms.items() if key]
        if action.summary != feature.action.get("summary", ""):
            notes.append(f"The numbers are for level {feature.level}.")
        yield _action(action.but(summary=" ".join((action.summary, *notes))), f"{name} feature")


def _spell(spell: Action) -> Topic:
    rank = "Cantrip" if "cantrip" in spell.traits else f"Rank {spell.rank}"
    ranks = counted(spell.heighten_every, "rank").removeprefix("1 ")
    growth = spell.heighten and f"+{spell.heighten} every {ranks}"
    feet = spell.range and f"range {spell.range}"
    numbers = ", ".join(filter(None, (rank, spell.damage, growth, spell.area, feet)))
    return _action(spell.but(summary=f"{spell.summary} {numbers}."), "spell")


def glossary() -> Iterator[Topic]:
    yield Topic(
        "Degrees and damage",
        "rule",
        "cs, s, f and cf answer a check with just its degree. Damage typed for a Strike is final; "
        "for a basic save it is the full roll.",
    )
    for kind in (*content.STATIONS, "any"):
        yield from (_action(action, f"{kind} action") for action in content.station_actions(kind))
    yield from (_action(action, "action") for action in content.GENERAL_ACTIONS.values())
    yield from (_action(action, "basic action") for action in content.BASIC_ACTIONS.values())
    yield from (_action(action, "reaction") for action in content.REACTIONS.values())
    yield from (_action(action, "enemy action") for action in content.ENEMY_ACTIONS.values())
    for name in CLASSES:
        yield from _class_topics(name)
    for thrown in map(grenade, grenades()):
        numbers = ", ".join(filter(None, (thrown.damage, thrown.area, f"range {thrown.range}")))
        yield _action(thrown.but(summary=f"{thrown.summary} {numbers}."), "grenade")
    yield from map(_spell, content.SPELLS.values())
    for upgrade in content.UPGRADES.values():
        grants = "".join(f" Grants {action.name}." for action in upgrade.actions)
        text = f"From level {max(upgrade.levels[0], 1)}. {upgrade.summary}{grants}"
        yield Topic(upgrade.name, f"{upgrade.station} upgrade", text.replace("  ", " "))
        yield from (_action(action, "upgrade action") for action in upgrade.actions)
    for weapon in content.WEAPONS.values():
        yield Topic(weapon.name, "weapon", f"{weapon.damage[1:]}, {weapon.terms}. {weapon.summary}")
    yield from topics(
        {
            "on screen": content.LEGEND,
            "condition": content.CONDITIONS,
            "trait": content.TRAITS,
            "station": content.STATIONS,
            "frame": content.FRAMES,
            "activity": content.ACTIVITIES,
            "bay": content.BAYS,
        }
    )
