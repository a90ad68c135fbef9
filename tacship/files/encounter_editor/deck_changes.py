"""Giving a ship in the builder a new deck, and moving whatever stands on it to match."""

from collections.abc import Iterator, Mapping

from tacship.core.errors import Location, Refusal
from tacship.core.loading.documents import value_at
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.previews import DraftPreview, Edit
from tacship.kits.decks.plan import read_square, square_name
from tacship.kits.decks.positions import DeckCombatant, DeckFight
from tacship.kits.decks.stations import DOOR_KEYS
from tacship.kits.grid.geometry import Square

#: A ship's keys that list squares of its deck.
_SQUARE_LISTS = ("fires", "breaches", *DOOR_KEYS.values())


class DeckChange:
    """One ship's deck as it is before it is redrawn, and the way to put a new one in its place."""

    def __init__(self, editor: EncounterEditor, entry: Location) -> None:
        self._editor, self._entry = editor, entry
        ship, fight = editor.preview.combatant(entry), editor.preview.fight
        if not isinstance(ship, DeckCombatant) or not isinstance(fight, DeckFight):
            raise Refusal("There is no deck to draw: it is not on the map")
        self._ship = ship.id
        self.title = ship.name
        #: The deck and its places go in one file, since neither makes sense without the other.
        self._shared = all(editor.is_shared((*entry, key)) for key in ("deck", "places"))
        if self._shared:
            self.title += f", in {editor.party_name}"
        sheet = ship.sheet
        if sheet.deck is None:
            # Stations are given their letters only once there is a deck to put them on.
            decked = editor.trial(editor.edits_for({(*entry, "deck"): "."})).fight
            sheet = decked[ship.id].sheet if isinstance(decked, DeckFight) else sheet
        self.plan = sheet.deck or "."
        self.places = {name: read_square(at) or (0, 0) for name, at in sheet.places.items()}
        #: Each station's letter.
        self.marks = {station.id: station.mark or "X" for station in sheet.stations or ()}
        #: Who starts where, so that they are not walled in unawares.
        aboard = (unit for unit in fight.combatants.values() if unit.aboard == ship.id)
        self.occupants = {unit.square: unit.name for unit in aboard if unit.square}

    def check(self, plan: str, places: Mapping[str, str], shift: Square) -> None:
        """Raise the Refusal that `keep` would."""
        self._editor.trial(self._edits(plan, places, shift))

    def keep(self, plan: str, places: Mapping[str, str], shift: Square) -> None:
        """Set the deck, or remove it if `plan` is empty. `shift` is how far its squares moved."""
        self._editor.apply(self._edits(plan, places, shift))

    def _edits(self, plan: str, places: Mapping[str, str], shift: Square) -> list[Edit]:
        editor, entry = self._editor, self._entry
        changes: dict[Location, object] = {
            (*entry, "deck"): plan or None,
            (*entry, "places"): dict(places) if plan and places else None,
        }
        if shift == (0, 0):
            return editor.edits_for(changes, here=not self._shared)
        moves = dict(self._moves(editor.preview, shift))
        if not self._shared:
            return editor.edits_for(changes | moves, here=True)
        # The party file's own squares move too, though this encounter overrides or leaves them out.
        alone = editor.previews.of_party(editor.drafts)
        ours = {at: value for at, value in moves.items() if not editor.is_shared(at)}
        theirs = [Edit(True, at, value) for at, value in self._moves(alone, shift)]
        return editor.edits_for(changes | ours) + theirs

    def _moves(self, preview: DraftPreview, shift: Square) -> Iterator[tuple[Location, object]]:
        for entry in preview.entries():
            unit, at = preview.combatant(entry), preview.typed(entry).get("at")
            aboard = isinstance(unit, DeckCombatant) and unit.aboard == self._ship
            if aboard and read_square(str(at)):
                yield (*entry, "at"), _shifted(at, shift)
        for key in _SQUARE_LISTS:
            if typed := value_at(preview.document, (*self._entry, key)):
                squares = typed if isinstance(typed, list) else [typed]
                yield (*self._entry, key), [_shifted(each, shift) for each in squares]


def _shifted(place: object, shift: Square) -> object:
    """Move a square by `shift`. A station or a named place is returned as it is."""
    square = read_square(str(place))
    return square_name((square[0] + shift[0], square[1] + shift[1])) if square else place
