"""Looking over what was read, correcting it, and adding it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual.binding import Binding

from tacship.core.errors import Refusal
from tacship.core.names import counted, slug
from tacship.importers import Imported
from tacship.importers.pathbuilder import UNNAMED
from tacship.importers.storing import OWN_FILE, unused_name
from tacship.importers.summary import Ability, abilities_of, heading, name_of
from tacship.ui.screens.dialogs import ask, confirm
from tacship.ui.screens.forms import FormScreen
from tacship.ui.screens.importing import pages
from tacship.ui.screens.importing.corrections import Candidate
from tacship.ui.screens.importing.destinations import Accepted, Destination
from tacship.ui.screens.picker import Picker
from tacship.ui.widgets.item_list import Item, plain

#: The note on an ability that has words which were not understood.
_PART = "part"


class _Line(NamedTuple):
    """A line of the list: an entry, or one of its abilities."""

    item: Item
    candidate: Candidate
    ability: Ability | None
    is_flagged: bool

    @property
    def is_to_check(self) -> bool:
        return self.is_flagged or self.item.note == _PART


def _lines_of(candidate: Candidate) -> Iterator[_Line]:
    entry = candidate.entry
    is_flagged, note = bool(entry.flags or entry.missing), ""
    if candidate.is_left_out:
        is_flagged, note = False, "left out"
    elif candidate.replaces:
        note = "update" if entry.table == "crew" else "replace"
    elif not candidate.is_added:
        is_flagged, note = True, "left out"
    note = f"{note} {pages.FLAG}".strip() if is_flagged else note
    item = Item(name_of(entry), note, partial(pages.entry_page, candidate))
    yield _Line(item, candidate, None, is_flagged)
    for ability in () if candidate.is_left_out else abilities_of(entry):
        is_kept = ability.name in candidate.set_aside
        is_flagged = bool(ability.source.flags) and not is_kept
        if is_flagged:
            note = pages.FLAG
        elif is_kept or (ability.source.text and not ability.plays):
            note = "text"
        else:
            note = _PART if ability.source.unread else ""
        page = partial(pages.ability_page, candidate, ability.place)
        yield _Line(Item(f"  {ability.name}", note, page), candidate, ability, is_flagged)


def _is_unnamed(candidate: Candidate) -> bool:
    is_new = not (candidate.is_left_out or candidate.replaces)
    return is_new and candidate.entry.table == "crew" and slug(name_of(candidate.entry)) in UNNAMED


class Review(Picker[None]):
    BINDINGS = [
        Binding("enter", "add", "add", priority=True),
        Binding("f", "flag(1)", "next to check"),
        Binding("F", "flag(-1)", show=False),
        Binding("c", "correct", "correct"),
        Binding("t", "keep_as_text", "keep as text"),
        Binding("r", "replace", "replace"),
        Binding("R", "replace_all", "replace all"),
        Binding("n", "rename", "rename"),
        Binding("x", "leave_out", "leave out"),
        Binding("e", "mend", "edit the text"),
        Binding("right", "entry(1)", "entries", key_display="←→"),
        Binding("left", "entry(-1)", show=False),
        Binding("escape,ctrl+c", "back", "add none", key_display="esc"),
    ]
    always_hinted = ("add",)
    hint_rows = 2

    def __init__(
        self,
        entries: list[Imported],
        source: str,
        destination: Destination,
        mend: Callable[[], object] | None = None,
    ) -> None:
        """`mend` goes back to the text that they were read from, if the GM can."""
        self._source, self._destination, self._mend = source, destination, mend
        self._candidates = [Candidate(entry, destination) for entry in entries]
        self._lines = [line for each in self._candidates for line in _lines_of(each)]
        super().__init__("What was read", [line.item for line in self._lines], searching=False)

    def on_mount(self) -> None:
        # Picker's handler comes after this one, and empties the label.
        self.call_later(self._show_count)

    @property
    def unsaved(self) -> bool:
        return True

    @property
    def _cursor(self) -> int:
        return self.listing.highlighted or 0

    @property
    def _line(self) -> _Line:
        return self._lines[self._cursor]

    def _show_count(self) -> None:
        added = sum(each.is_added for each in self._candidates)
        flags = sum(line.is_flagged for line in self._lines)
        count = len(self._candidates)
        what = "it" if added == count == 1 else f"{added} of {count}"
        told = f" Enter adds {what} to {self._destination.name}."
        if added == count == 1 and self._candidates[0].replaces:
            verb = "updates" if self._candidates[0].entry.table == "crew" else "replaces"
            told = f" Enter {verb} {name_of(self._candidates[0].entry)}."
        elif all(each.entry.table in OWN_FILE for each in self._candidates) and added:
            told = f" Enter stores {what}."
        if flags:
            told += f" {counted(flags, 'flag')} {pages.FLAG} to look at."
        self._label.update(plain(told))

    def _list_again(self) -> None:
        at = self._cursor
        self._lines = [line for each in self._candidates for line in _lines_of(each)]
        self.items = [line.item for line in self._lines]
        self._list(self.items, self.items[min(at, len(self.items) - 1)])
        self._show_count()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "mend":
            return self._mend is not None
        if action == "flag":
            return any(line.is_to_check for line in self._lines)
        if action == "keep_as_text":
            return self._line.ability is not None
        if action == "replace":
            return bool(self._line.candidate.plan.replacing)
        if action == "replace_all":
            return sum(bool(each.plan.replacing) for each in self._candidates) > 1
        if action in ("entry", "leave_out"):
            return len(self._candidates) > 1
        return super().check_action(action, parameters)

    def paste(self, text: str) -> None:
        raise Refusal("First add what was read, or leave it with Escape")

    def _go_to_next(self, step: int, fits: Callable[[_Line], bool]) -> None:
        count = len(self._lines)
        ahead = ((self._cursor + step * away) % count for away in range(1, count + 1))
        self.listing.highlighted = next((at for at in ahead if fits(self._lines[at])), self._cursor)

    def action_flag(self, step: int) -> None:
        before = self._cursor
        self._go_to_next(step, lambda line: line.is_to_check)
        if self._cursor == before:
            self.notify("This is the only one to check. c corrects it.")

    def action_entry(self, step: int) -> None:
        self._go_to_next(step, lambda line: line.ability is None)

    def action_correct(self) -> None:
        _, candidate, ability, _ = self._line
        if ability:
            place = candidate.place(
                ability.place, partial(pages.form_page, candidate, ability.place)
            )
        else:
            place = candidate.place((), partial(pages.entry_page, candidate))

        def closed(_: object) -> None:
            if ability and place.value != ability.keys:
                # The flags were about what was read, which is no longer there.
                candidate.entry.abilities[place.value["name"]] = ability.source._replace(flags=())
            self._list_again()

        self.app.push_screen(FormScreen(place), closed)

    def action_keep_as_text(self) -> None:
        if ability := self._line.ability:
            self._line.candidate.switch_text(ability)
            self._list_again()

    def action_replace(self) -> None:
        candidate = self._line.candidate
        candidate.replaces = not candidate.replaces
        self._list_again()

    def action_replace_all(self) -> None:
        for candidate in self._candidates:
            candidate.replaces = bool(candidate.plan.replacing)
        self._list_again()

    def action_rename(self) -> None:
        candidate = self._line.candidate

        def rename(name: str) -> None:
            if not name:
                raise Refusal("Give it a name")
            candidate.rename(name)
            self._list_again()

        name = name_of(candidate.entry)
        if candidate.plan.is_blocked:
            name = unused_name(name, self._destination.taken)
        ask(self.app, "Name", rename, name)

    def action_leave_out(self) -> None:
        candidate = self._line.candidate
        candidate.is_left_out = not candidate.is_left_out
        self.listing.highlighted = [line.candidate for line in self._lines].index(candidate)
        self._list_again()

    def action_mend(self) -> None:
        def mend() -> None:
            self.dismiss()
            if self._mend:
                self._mend()

        if any(each.is_corrected for each in self._candidates):
            confirm(self.app, "Read the text again, without your corrections?", mend)
        else:
            mend()

    def action_back(self) -> None:
        confirm(self.app, "Leave without adding any of it?", self.dismiss)

    def action_add(self) -> None:
        self._name_then_add([each for each in self._candidates if _is_unnamed(each)])

    def _name_then_add(self, unnamed: list[Candidate]) -> None:
        if not unnamed:
            self._add()
            return
        candidate, *others = unnamed
        go_on = partial(self._name_then_add, others)

        def rename(name: str) -> None:
            if name:
                candidate.rename(name)
                self._list_again()
            # If the name is taken, the GM has to see what becomes of it.
            if name and (candidate.plan.is_blocked or candidate.replaces):
                self.listing.highlighted = [line.candidate for line in self._lines].index(candidate)
            else:
                go_on()

        entry = candidate.entry
        hint = f"This {entry.fields.get('class', 'PC')} ({heading(entry)}) was never given a name."
        ask(self.app, f"A name for {name_of(entry)}", rename, hint=hint, skip=go_on)

    def _add(self) -> None:
        added = [each for each in self._candidates if each.is_added]
        if not added:
            raise Refusal("All of it is left out. Escape leaves without adding anything")
        replacing = {slug(name_of(each.entry)) for each in added if each.replaces}
        accepted = Accepted([each.entry for each in added], replacing, self._source)
        self._destination.add(self.app, accepted, self.dismiss)
