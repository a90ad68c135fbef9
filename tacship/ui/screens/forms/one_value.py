"""Asking for one value by itself, outside any form."""

from collections.abc import Callable
from functools import partial

from textual.app import App

from tacship.ui.screens.dialogs import ask, choose
from tacship.ui.screens.forms.long_text import TextScreen
from tacship.ui.screens.forms.place import Place, label_of
from tacship.ui.screens.forms.typed_values import as_line, hint_for, read
from tacship.ui.widgets.item_list import Item


def edit(app: App[object], place: Place, then: Callable[[], object] | None = None) -> None:
    """Open the dialog that suits this value. `then` is called once it is set or skipped."""

    def put(text: str) -> None:
        place.put(read(place, text))
        if then:
            then()

    if place.is_long_text:
        app.push_screen(TextScreen(place))
    elif place.choices():
        choose_word(app, place, put, then)
    else:
        text, words = as_line(place.value), place.known_words()
        ask(app, label_of(place.key), put, text, hint_for(place), words=words, skip=then)


def choose_word(
    app: App[object],
    place: Place,
    take: Callable[[str], object],
    skip: Callable[[], object] | None = None,
) -> None:
    """List the known words, each with a preview. Choosing none of them gives `take` ""."""
    words = place.known_words()
    options = [Item(word, "", place.about(word, word), partial(take, word)) for word in words]
    choose(app, label_of(place.key), [*options, Item("(none)", pick=partial(take, ""))], skip=skip)
