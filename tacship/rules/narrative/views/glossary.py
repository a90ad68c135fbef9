"""Every rule that the help can find."""

from collections.abc import Iterator

from tacship.core.loading.content import topics
from tacship.core.names import listing
from tacship.core.state.statistics import title
from tacship.core.views.models import Topic
from tacship.rules.narrative import content
from tacship.rules.narrative.actions.legality import role_name
from tacship.rules.narrative.content.actions import Action


def _action(action: Action) -> Topic:
    skills = listing(map(title, action.skills)) or "Any skill"
    whose = "the enemy's" if action.against == "target" else "your ship's"
    text = f"{action.summary} {skills}, against {whose} {'Hard' if action.hard else 'Average'} DC."
    option = f" For 1 RP, {action.option}." if action.option else ""
    return Topic(action.name, f"{role_name(action.role)} action", text + option)


def glossary() -> Iterator[Topic]:
    yield from topics(
        {"rule": content.TOPICS, "tactic": content.TACTICS, "upgrade": content.UPGRADES}
    )
    yield from map(_action, sorted(content.ACTIONS.values(), key=lambda action: action.role))
