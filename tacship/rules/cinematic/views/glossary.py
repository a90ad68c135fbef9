"""Every rule that the help can find."""

from collections.abc import Iterator

from tacship.core.loading.content import topics
from tacship.core.views.models import Topic
from tacship.rules.cinematic.content import COMMON_ACTIONS, CONDITIONS, ROLES, TOPICS


def glossary() -> Iterator[Topic]:
    return topics(
        {"rule": TOPICS, "role": ROLES, "action": COMMON_ACTIONS, "condition": CONDITIONS}
    )
