"""An imported entry while the GM looks it over, and may correct it in the builder's forms."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from tacship import rules
from tacship.core.errors import Location, Mistakes, Refusal
from tacship.core.loading.documents import value_at, with_value_at
from tacship.core.loading.json_schema import shape_of
from tacship.files.library.loading import open_library
from tacship.importers import Imported
from tacship.importers.entry import RULES, Fields
from tacship.importers.storing import OWN_FILE, with_name
from tacship.importers.summary import Ability, abilities_of
from tacship.kits.sf2e.ability_text.reading import OUTCOME_KEYS
from tacship.ui.screens.forms import Place
from tacship.ui.screens.importing.destinations import Destination, Plan
from tacship.ui.widgets.canvas import Painter

#: What an action still needs when the GM applies its text by hand.
_KEPT_AS_TEXT = (
    "name",
    "cost",
    "max_cost",
    "station",
    "traits",
    "limit",
    "recharge",
    "after_hit",
    "after_critical_hit",
)
#: When it goes off, so that the GM is still reminded then.
_TRIGGER_KEYS = ("trigger", "range", "target")


def _as_text(ability: Ability) -> Fields:
    """Return an action without its rule, or a Strike without its riders."""
    keys, text = ability.keys, ability.keys.get("summary") or ability.source.text
    if ability.place[0] == "strikes":
        kept = {key: value for key, value in keys.items() if key not in OUTCOME_KEYS}
        if text and kept != keys:
            kept["failure" if "save" in keys else "success"] = [{"note": text}]
        return kept
    kept = {key: keys[key] for key in _KEPT_AS_TEXT if key in keys}
    if "attack" in kept.get("traits", ()):
        # It would ask for damage.
        kept["traits"] = [trait for trait in kept["traits"] if trait != "attack"]
    if "trigger" in keys:
        kept |= {key: keys[key] for key in _TRIGGER_KEYS if key in keys}
    return kept | {"summary": text} if text else kept


class Candidate:
    """It is a form's subject too. Locations start with its table and an index, as in a file."""

    def __init__(self, entry: Imported, destination: Destination) -> None:
        self.entry, self._destination = entry, destination
        self.rules = rules.load(RULES)
        self.editing = self.rules.editing()
        self.is_left_out = False
        self.is_corrected = False
        #: The keys that each ability had before it was kept as text, by its name.
        self.set_aside: dict[str, Fields] = {}
        self._make_plan()

    def _make_plan(self) -> None:
        self.plan: Plan = self._destination.plan(self.entry)
        self.replaces = self.plan.replaces

    @property
    def is_added(self) -> bool:
        return not self.is_left_out and (self.replaces or not self.plan.is_blocked)

    def rename(self, name: str) -> None:
        if self.entry.table in OWN_FILE:
            self.entry = with_name(self.entry, name)
        else:
            self.put((self.entry.table, 0, "name"), name)

    def switch_text(self, ability: Ability) -> None:
        """Keep an ability as text, or give it its rule back."""
        self._check_correctable()
        location = (self.entry.table, 0, *ability.place)
        if ability.name in self.set_aside:
            self.put(location, self.set_aside[ability.name])
            del self.set_aside[ability.name]
        elif (keys := _as_text(ability)) != ability.keys:
            self.put(location, keys)
            self.set_aside[ability.name] = ability.keys
        elif ability.place[0] == "strikes":
            raise Refusal("This Strike has no riders to keep as text")
        else:
            raise Refusal("It is text already")

    def _check_correctable(self) -> None:
        if self.entry.table in OWN_FILE:
            raise Refusal("Store it first, and then correct it in the builder")

    def place(self, inside: Location, preview: Painter) -> Place:
        self._check_correctable()
        place = Place(self, (), shape_of(self.editing.encounter), preview)
        for step in (self.entry.table, 0, *inside):
            place = place.below(step)
        return place

    def get(self, location: Location) -> Any:
        return value_at(self.entry.fields, location[2:])

    def put(self, location: Location, value: object) -> None:
        old, inside = self.entry, location[2:]
        fields = with_value_at(old.fields, inside, value)
        try:
            self.rules.begin({old.table: [fields]}, 0, open_library(self.rules))
        except Mistakes as found:
            raise Refusal(str(found.mistakes[0])) from None
        self.entry, self.is_corrected = old._replace(fields=fields), True
        # Its text follows an ability that is renamed.
        if inside[2:] == ("name",):
            before = next((each for each in abilities_of(old) if each.place == inside[:2]), None)
            if before:
                old.abilities[str(value)] = before.source
        if inside == ("name",):
            self._make_plan()
        else:
            self.plan = self._destination.plan(self.entry)

    def scope(self, location: Location) -> str:
        return ""

    def supposing(self, location: Location, value: object) -> AbstractContextManager[object]:
        return nullcontext()

    def library_names(self, table: str) -> list[str]:
        return []
