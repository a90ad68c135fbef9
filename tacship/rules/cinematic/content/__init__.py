"""Roles, conditions and the actions that every scene has, kept as TOML beside this file."""

from tacship.core.loading.content import Catalogue, Described
from tacship.core.models import Keywords
from tacship.kits.sf2e import content as sf2e
from tacship.rules.cinematic.content.actions import Action


class Role(Described):
    #: The skills that it may roll for initiative, and that its actions usually take.
    skills: Keywords
    #: How many seats it has on a ship that lists no roles.
    seats: int = 1
    #: The station of a tactical ship that does the same job.
    station: str = ""


ROLES = Catalogue(Role, __name__, "reference", "roles")
TOPICS = Catalogue(Described, __name__, "reference", "topics")
CONDITIONS = Catalogue(sf2e.Condition, __name__, "reference", "conditions", sf2e.CONDITIONS)
COMMON_ACTIONS = Catalogue(Action, __name__, "actions", "common")
AID, SHIPS_AI = "aid", "ships-ai"
ENGINEER, GUNNER = "engineer", "gunner"
