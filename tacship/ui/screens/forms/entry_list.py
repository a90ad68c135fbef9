"""A list of tables, such as stations, Strikes, actions or outcomes."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.binding import Binding

from tacship.core.errors import Refusal
from tacship.ui.board.rows import Row
from tacship.ui.screens.dialogs import ask
from tacship.ui.screens.forms import entries
from tacship.ui.screens.forms.ability_text import rule_line, rule_of, rule_page, takes_text
from tacship.ui.screens.forms.place import Place, label_of
from tacship.ui.screens.forms.typed_values import as_text
from tacship.ui.screens.picker import Picker
from tacship.ui.widgets.item_list import Item, paragraphs


class ListScreen(Picker[None]):
    BINDINGS = [
        Binding("enter", "add_typed", "add it", priority=True),
        Binding("enter", "pick", "change it", priority=True),
        Binding("delete,ctrl+x", "remove", "remove it", priority=True),
    ]

    def __init__(self, place: Place, open_form: Callable[[Place], object]) -> None:
        self.place, self._open_form = place, open_form
        #: While something is typed, the last item: it adds that as a new entry.
        self._typed: Item | None = None
        #: The text that Escape has warned of losing.
        self._warned_of = ""
        super().__init__(label_of(place.key), self._listed())

    def on_screen_resume(self) -> None:
        self.relist(self._listed())

    def pick(self, item: Item) -> None:
        try:
            super().pick(item)
        except Refusal:
            if item is not self._typed:
                self.relist(self._listed())
            raise

    def _list(self, items: Sequence[Item], at: Item | None = None) -> None:
        self._typed = None
        if text := self._search.value.strip():
            count = len(self.items) - 1
            self._typed = self._item(
                count, f"Add {as_text(text)}", "", partial(self._add_typed, text)
            )
            is_list = self.place.shape.kind == "array"
            if is_list and (ability := entries.ability_in(self.place.below(count), text)):
                # Its words would find other entries, and Enter must add it.
                items, self._typed = [], self._typed._replace(page=rule_page(ability))
            items = [*items, self._typed]
        super()._list(items, at)

    def _add_typed(self, text: str) -> None:
        if self.place.shape.kind == "object":
            self._open(text)
            return
        entry = entries.next_entry(self.place)
        is_bare = takes_text(entry) and entries.is_only_a_name(entry, text)
        entries.add_line(self.place, text)
        self._list_to_last()
        if is_bare:
            told = f"Added {text}, with no rule. Enter gives it one, and delete removes it."
            self.notify(told, severity="warning")

    def _list_to_last(self) -> None:
        self.relist(self._listed())
        self._list(self.items, self.items[-2])

    @property
    def _is_adding(self) -> bool:
        return self._typed is not None and self.current is self._typed

    @property
    def unsaved(self) -> bool:
        return self._is_adding

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "add_typed":
            return self._is_adding
        if action in ("pick", "remove") and self._is_adding:
            return False
        return super().check_action(action, parameters)

    def action_add_typed(self) -> None:
        self.action_pick()

    def action_back(self) -> None:
        if self._is_adding and self._warned_of != self._search.value:
            self._warned_of = self._search.value
            self.notify(
                "Enter adds what you typed. Escape again leaves without it.", severity="warning"
            )
        else:
            super().action_back()

    def _listed(self) -> list[Item]:
        items = []
        for step, entry in entries.entries_of(self.place).items():
            name = as_text(step if isinstance(step, str) else entry) or "(empty)"
            note = rule_of(self.place.below(step)) or _details(entry)
            items.append(self._item(step, name, note, partial(self._open, step)))
        most = entries.most_entries(self.place)
        used = f"{len(items)} of {most}" if most else ""
        return [*items, self._item(len(items), "(add one)", used, self._add)]

    def _item(self, step: str | int, name: str, note: str, act: Callable[[], object]) -> Item:
        def page(width: int, height: int) -> list[Row]:
            scope = self.place.subject.scope((*self.place.location, step))
            above = paragraphs(width, (note, "strong"), (scope, "dim"))
            return [*above, *self.place.preview(width, height - max(len(above), 2))]

        return Item(name, note, page, act)

    def _open(self, step: str | int) -> None:
        entries.expand_shorthand(self.place)
        self._open_form(self.place.below(step))

    def _open_named(self, name: str) -> None:
        if not name:
            raise Refusal("Give it a name")
        self._open(name)

    def _add(self) -> None:
        if self.place.shape.kind == "object":
            ask(self.app, "Name", self._open_named)
            return
        entry = entries.next_entry(self.place)
        keys = entries.line_keys(entry)
        if not keys or len(entry.shape.required) > 1:
            # Its form adds it, once it has what it cannot be without.
            self._open(entry.location[-1])
            return
        self._ask_for_line(entry)

    def _ask_for_line(self, entry: Place) -> None:
        def add(text: str) -> None:
            is_in_words = entries.ability_in(entry, text) is not None
            added = entries.add_line(self.place, text)
            if is_in_words:
                self._list_to_last()
            else:
                self._open_form(added)

        def preview(text: str) -> Row:
            ability = entries.ability_in(entry, text)
            return rule_line(ability) if ability else ()

        prompt = "New action" if takes_text(entry) else label_of(entries.line_keys(entry)[0])
        hint, words = entries.line_hint(entry), entries.line_words(entry)
        ask(self.app, prompt, add, hint=hint, words=words, preview=preview)

    def action_remove(self) -> None:
        steps = list(entries.entries_of(self.place))
        index = self.items.index(self.current) if self.current else len(steps)
        if index < len(steps):
            entries.expand_shorthand(self.place)
            self.place.below(steps[index]).put(None)
            self.relist(self._listed())


def _details(entry: object) -> str:
    others = entry.items() if isinstance(entry, dict) else ()
    return as_text([value for key, value in others if key not in ("name", "kind", "summary")])
