"""The scene that is made from a level alone."""

from copy import deepcopy

from tacship.core.library import Document
from tacship.core.loading.content import bundled
from tacship.core.loading.documents import as_typed
from tacship.rules.cinematic import content
from tacship.rules.cinematic.mechanics.arrivals import standard_actions

#: Hit Points grow faster than damage, so from this level the enemy makes a second Strike.
_TWO_STRIKES_FROM = 11


def scene_for(level: int) -> Document:
    """A whole scene. Its numbers are left to its levels, so that changing a level changes them."""
    scene = deepcopy(bundled(content.__name__, "scene"))
    for entry in (*scene["enemies"], *scene["hazards"]):
        entry["level"] = level
    if level >= _TWO_STRIKES_FROM:
        scene["enemies"][0]["routine"] = ["Get Behind Them", "Cannon", "Cannon"]
    actions = scene["ship"]["actions"] + [as_typed(each) for each in standard_actions(level)]
    return scene | {"ship": {"level": level, "strikes": [{"name": "Guns"}], "actions": actions}}
