"""The app's part in the open table: opening and closing it, and keeping it on the right fight."""

from functools import partial

from tacship.core.errors import Refusal
from tacship.files import settings
from tacship.session.session import Session
from tacship.ui.screens.base import AppScreen, FromTable, TableApp
from tacship.ui.screens.table.screen import TableScreen
from tacship.web.messages import FromServer
from tacship.web.table import Table


def show_panel(app: TableApp) -> None:
    """Open the table if it is closed, and show its panel."""
    if app.table is None:
        app.table = Table(partial(_tell_screens, app), app.host, app.port)
        settings.write(settings.TABLE_IS_OPEN, "yes")
        app.screen_change_signal.subscribe(app, lambda _: _follow(app))
        _follow(app)
    session, names = _fight_shown(app), []
    if session:
        known = session.rules.as_players_know(session.fight)
        names = [unit.name for unit in session.rules.players().characters(known)]
    app.push_screen(TableScreen(app.table, names))


def close(app: TableApp) -> None:
    if app.table:
        app.table.close()
        app.table = None
        settings.write(settings.TABLE_IS_OPEN, "")
        app.screen_change_signal.unsubscribe(app)
        if isinstance(app.screen, TableScreen):
            app.pop_screen()
        app.screen.notify("The table is closed. P opens it again, with the same link and seats")
        _tell_screens(app, None)


def admit_first(app: TableApp) -> None:
    """Admit the first who asks. If it would take a seat from another, show the GM the panel."""
    if app.table is None or not app.table.asking:
        raise Refusal("Nobody is asking to join. P shows the code that they scan")
    first, *others = app.table.asking
    if first.asks_for in (*app.table.connected, *(each.asks_for for each in others)):
        show_panel(app)
    else:
        app.table.admit(first)
        _tell_screens(app, None)


def _fight_shown(app: TableApp) -> Session | None:
    for screen in reversed(app.screen_stack):
        if isinstance(screen, AppScreen) and screen.is_between_fights:
            return None
        if isinstance(screen, AppScreen) and screen.played:
            return screen.played
    return None


def _follow(app: TableApp) -> None:
    if app.table:
        session = _fight_shown(app)
        app.table.follow(session.save.path if session else None)


def _tell_screens(app: TableApp, message: FromServer | None) -> None:
    for screen in app.screen_stack:
        screen.post_message(FromTable(message))
