"""The encounter builder: who is in the fight, where they start, and how hard it is."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tacship.core.deck import read_square, square_name
from tacship.core.errors import Location, Refusal
from tacship.core.model import printable
from tacship.core.schema import shape_of
from tacship.core.state import Fight
from tacship.core.view import View
from tacship.files.workshop import Workshop
from tacship.ui.builder import adding
from tacship.ui.builder.decks import DeckEditor
from tacship.ui.builder.forms import FormScreen, Place, edit, worded
from tacship.ui.editor import ARROWS, Key
from tacship.ui.frame import Band, Box, framed
from tacship.ui.panes import bars, cards
from tacship.ui.rows import Painted, Row, apart, fit, window, wrap
from tacship.ui.screens import layout
from tacship.ui.screens.asking import confirm
from tacship.ui.screens.base import Host, Screen
from tacship.ui.screens.opening import open_encounter
from tacship.ui.screens.picker import prose

_HINTS = (("a", "add"), ("c", "crew"), ("enter", "edit"), ("←↑↓→", "place"), ("j k", "select"))
_HINTS_TOO = (
    ("+ -", "count, level"),
    ("x", "remove"),
    ("d", "deck"),
    ("t", "title"),
    ("u", "undo"),
)
_MAP_HINTS = (("←↑↓→", "place"), ("d", "deck"))


class Builder(Screen):
    def __init__(self, host: Host, workshop: Workshop) -> None:
        self.host, self.workshop = host, workshop
        self.shape = shape_of(workshop.blueprint.encounter)
        self._index = 0

    @property
    def entry(self) -> Location:
        entries = self.workshop.entries()
        return entries[min(self._index, len(entries) - 1)]

    def get_ready(self) -> None:
        _ = self.workshop.library.entries

    def select(self, entry: Location) -> None:
        self._index = self.workshop.entries().index(entry)

    def press(self, key: Key) -> None:
        controls: dict[str, Callable[[], object]] = {
            "j": partial(self._step, 1),
            "tab": partial(self._step, 1),
            "k": partial(self._step, -1),
            "shift+tab": partial(self._step, -1),
            "a": partial(adding.from_library, self.host, self.workshop, self.select),
            "c": partial(adding.crew, self.host, self.workshop, self.select),
            "enter": self._edit,
            "+": partial(self._count, 1),
            "-": partial(self._count, -1),
            "x": self._remove,
            "d": self._draw,
            "t": lambda: edit(self.host, self.place(("title",))),
            "n": lambda: edit(self.host, self.place(("notes",))),
            "f": self._forecast,
            "u": self.workshop.undo,
            "s": self._save,
            "p": self._play,
            "ctrl+t": self.host.switch_theme,
        }
        if key.name in ARROWS:
            self._nudge(*ARROWS[key.name])
        elif control := controls.get(key.text or key.name):
            control()
        elif (key.text or key.name) in ("escape", "q", "ctrl+c") and self.workshop.unsaved:
            confirm(self.host, "Leave without saving?", self._leave)
        elif (key.text or key.name) in ("escape", "q", "ctrl+c"):
            self._leave()

    def _leave(self) -> None:
        self.host.go_home(self.workshop.bench.own.path)

    def place(self, location: Location) -> Place:
        place = Place(self.workshop, (), self.shape, self._page)
        for step in location:
            place = place.below(step)
        return place

    def _step(self, by: int) -> None:
        self._index = (self.workshop.entries().index(self.entry) + by) % len(
            self.workshop.entries()
        )

    def _change(self, fields: dict[str, Any]) -> None:
        self.workshop.change({(*self.entry, key): value for key, value in fields.items()})

    def _edit(self) -> None:
        place = self.place(self.entry)
        self.host.show(FormScreen(self.host, place._replace(editors={"deck": self._draw})))

    def _nudge(self, dx: int, dy: int) -> None:
        unit, fight = self.workshop.combatant(self.entry), self.workshop.bench.fight
        if unit is None:
            raise Refusal("It is not on the map: it is in reserve, or there are mistakes to mend")
        if fields := self.workshop.blueprint.nudge(fight, unit.id, dx, dy):
            self._change(dict(fields))

    def _count(self, by: int) -> None:
        """On the party's ship this levels it up."""
        if self.entry != ("ship",):
            count = int(self.workshop.get((*self.entry, "count")) or 1) + by
            self._change({"count": count if count > 1 else None})
            return
        key = "level" if "level" in self.shape.below("ship").keys else "tier"
        ship = self.workshop.combatant(self.entry)
        if ship is None or key not in dict(ship.sheet):
            raise Refusal("This ship has no level to change")
        self.workshop.put(("ship", key), int(dict(ship.sheet)[key] or 0) + by)

    def _remove(self) -> None:
        if self.entry == ("ship",):
            raise Refusal("The party needs its ship. Enter changes it")
        self.workshop.put(self.entry, None)

    def _draw(self) -> None:
        """Draw the selected ship's deck, or else the party's."""
        keys = self.workshop.blueprint.keys.get(str(self.entry[0]), ())
        entry = self.entry if "deck" in keys else ("ship",)
        ship, ours = self.workshop.combatant(entry), self.workshop.combatant(("ship",))
        if ship is None or ours is None or "deck" not in self.shape.below("ship").keys:
            raise Refusal(
                "There is no deck to draw: these rules have none, or it is not on the map"
            )
        sheet = dict(ship.sheet)
        if sheet["deck"] is None:
            # Stations are given their letters only once there is a deck to put them on.
            decked = self.workshop.trial({(*entry, "deck"): "."}).fight
            sheet = dict(decked[ship.id].sheet) if decked else sheet
        places = {name: read_square(at) or (0, 0) for name, at in sheet["places"].items()}
        marks = {station.id: station.mark or "X" for station in sheet["stations"] or ()}

        def keep(plan: str, named: dict[str, str], shift: tuple[int, int]) -> None:
            changes: dict[Location, Any] = {
                (*entry, "deck"): plan,
                (*entry, "places"): named or None,
            }
            for other in self.workshop.entries() if shift != (0, 0) else ():
                unit, at = self.workshop.combatant(other), self.workshop.get((*other, "at"))
                if unit and dict(unit).get("aboard") == ship.id and (old := read_square(str(at))):
                    changes[*other, "at"] = square_name((old[0] + shift[0], old[1] + shift[1]))
            self.workshop.change(changes)

        editor = DeckEditor(self.host, ship.name, sheet["deck"] or ".", places, marks, keep)
        for unit in self._sound_fight().combatants.values():
            if dict(unit).get("aboard") == ship.id and (square := dict(unit)["square"]):
                editor.occupants[square] = unit.name
        self.host.show(editor)

    def _save(self, then: Callable[[Path], None] | None = None) -> None:
        def as_a_copy() -> None:
            self.workshop.part_from_file()
            self._save(then)

        if self.workshop.bench.own.overtaken:
            confirm(self.host, "The file has been changed elsewhere. Save a copy?", as_a_copy)
            return
        path = self.workshop.save()
        self.notice = (f"Saved as {printable(str(path))}", "good")
        if then:
            then(path)

    def _sound_fight(self) -> Fight:
        fight, mistakes = self.workshop.bench.fight, self.workshop.bench.mistakes
        if fight is None:
            raise Refusal(f"First mend this: {mistakes[0]}")
        return fight

    def _forecast(self) -> None:
        from tacship.ui.screens.forecast import ForecastScreen

        self.host.show(ForecastScreen(self.host, self._sound_fight(), self.workshop.rules.name))

    def _play(self) -> None:
        self._sound_fight()
        self._save(lambda path: self.host.switch_to(open_encounter(self.host, path, new=True)))

    def _view(self) -> View | None:
        unit, fight = self.workshop.combatant(self.entry), self.workshop.bench.fight
        return self.workshop.rules.view(fight, unit.id if unit else None) if fight else None

    def _page(self, width: int, height: int) -> Sequence[Row]:
        """Strikes and actions come first here, since they are what a form cannot show."""
        view = self._view()
        if view is None or self.workshop.combatant(self.entry) is None:
            return self._sheet(view, (width, height)).rows
        return cards.sheet(view.sheet, False, (width, height), (0, 0)).rows

    def _sheet(self, view: View | None, size: layout.Size) -> Painted:
        if view is None:
            return Painted(prose(*((m, "danger") for m in self.workshop.bench.mistakes))(*size))
        if self.workshop.combatant(self.entry) is None:
            return Painted(prose((" It waits in reserve, until you add it.", "dim"))(*size))
        return cards.sheet(view.sheet._replace(actions=()), True, size, (0, 0))

    def _list(self, size: layout.Size) -> Painted:
        rows: list[Row] = []
        entries, chosen = self.workshop.entries(), self.entry
        top = window(len(entries), size[1], entries.index(chosen))
        for entry in entries[top : top + size[1]]:
            fields = self.workshop.typed(entry)
            count = f" ×{fields['count']}" if fields.get("count") else ""
            name = (" ▶ " if entry == chosen else "   ", "accent"), (worded(fields) + count, "")
            note = "reserve" if fields.get("reserve") else str(entry[0])
            row = apart(name, ((f" {note} ", "dim"),), size[0])
            rows.append(fit(row, size[0], "selected bold" * (entry == chosen)))
        return Painted(rows, more="↑" * (top > 0) + "↓" * (top + size[1] < len(entries)))

    def paint(self, width: int, height: int) -> list[Row]:
        view, unit = self._view(), self.workshop.combatant(self.entry)
        notes = wrap((self.notice or ("", ""),), width - 2)[:2]
        inner, left = height - 6 - len(notes), min(width * 2 // 5, 40)
        bands = []
        if view is not None:
            chosen = unit.id if unit else None
            outlook = layout.Outlook(
                view, chosen, layout.ROSTER, False, {}, frozenset(), lambda _: ()
            )
            bands = layout.bands(outlook, width, inner + 3, wide=False)[:1]
        lower = inner - sum(band.height for band in bands) + (not bands)
        about = self._sheet(view, (width - 3 - left, lower))
        name = worded(self.workshop.typed(self.entry))
        boxes = [
            Box("", "In this encounter", "plain bold", left, self._list((left, lower))),
            Box("", name if view else "Mistakes", "accent bold", width - 3 - left, about),
        ]
        title = f"{worded(self.workshop.get(('title',)))}{' *' * self.workshop.unsaved}"
        mapless = "deck" not in self.shape.below("ship").keys
        hints, more = (
            [h for h in each if not (mapless and h in _MAP_HINTS)] for each in (_HINTS, _HINTS_TOO)
        )
        return [
            bars.header(f"Building {title}", adding.threat_of(view), width),
            *framed([*bands, Band(lower, boxes)], 1)[0],
            *(fit(((" ", ""), *row), width) for row in notes),
            bars.footer(tuple(hints), (("s", "save"), ("p", "play")), width),
            bars.footer((*more, ("f", "forecast"), ("n", "notes")), (("esc", "leave"),), width),
        ]
