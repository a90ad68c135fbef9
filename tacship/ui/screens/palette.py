"""The palette: everything that can be done right now, found by typing."""

from collections.abc import Callable
from functools import partial

from tacship.ui.keys import CONTROLS
from tacship.ui.screens.fight import FightScreen
from tacship.ui.screens.picker import Item, Picker, prose


def palette(fight: FightScreen) -> Picker:
    def item(
        name: str, note: str, section: str, about: tuple[str, str], act: Callable[[], None]
    ) -> Item:
        def pick() -> None:
            fight.host.back()
            act()

        page = prose((about[0], "strong"), (about[1], ""))
        return Item(name, note, section, page, pick, " ".join(about))

    def typing(line: str) -> Callable[[], None]:
        return partial(fight.line.open, line)

    sheet, session = fight.view.sheet, fight.session
    items = [
        item(
            action.name, action.cost, sheet.title, (action.line, action.detail), typing(action.line)
        )
        for action in sheet.actions
    ]
    items += (
        item(
            verb.name, verb.key, "Commands", (verb.usage, verb.summary), partial(fight.start, verb)
        )
        for verb in session.rules.verbs.values()
    )
    items += (
        item(control.summary, control.keys[0], "Screen", ("", ""), getattr(fight, control.action))
        for control in CONTROLS
        if control.action != "open_palette"
    )
    for key, entry in session.library.entries.items():
        table, fields = entry
        if entry.table in session.rules.tables:
            about = (f"add {key}", " ".join(str(fields.get("notes", "")).split()))
            name = " ".join(fields["name"].split())
            items.append(
                item(name, entry.rating, f"Library: {table}", about, typing(f"add {key} "))
            )
    return Picker(fight.host, "Palette", items)
