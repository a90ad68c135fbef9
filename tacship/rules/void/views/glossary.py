"""Every rule that the help can find."""

from collections.abc import Iterator

from tacship.core.loading.content import topics
from tacship.core.views.models import Topic
from tacship.rules.void import content
from tacship.rules.void.actions.odds import weapon_terms
from tacship.rules.void.content.actions import Action, Weapon


def glossary() -> Iterator[Topic]:
    for document in content.library():
        for action in map(Action.model_validate, document.get("actions", ())):
            check = f" DC {action.dc} {action.check.title()} check." if action.check else ""
            kind = f"{' or '.join(action.station)} action".strip()
            yield Topic(action.name, kind, action.summary + check)
        for weapon in map(Weapon.model_validate, document.get("weapons", ())):
            yield Topic(weapon.name, "weapon", f"{weapon_terms(weapon)}. {weapon.summary}")
    yield from topics(
        {
            "rule": content.RULES,
            "critical effect": content.CRITICAL_EFFECTS,
            "station": content.STATIONS,
            "condition": content.CONDITIONS,
            "on screen": content.LEGEND,
        }
    )
