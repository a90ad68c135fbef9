"""What stock widgets and a real desktop bring: clicks in a burst, lost focus, themes, no colour."""

import gc
import weakref

import pytest
from textual import events
from textual.theme import BUILTIN_THEMES
from textual.widgets import Input, OptionList

from tests.ui.driver import clicks, keystrokes, running
from tests.ui.routes import on_screen


async def test_a_click_in_a_burst_lands_on_the_screen_that_the_keys_before_it_opened():
    async with running() as gm:
        await gm.type("?")
        x = gm.lines[23].index("esc ")
        await gm.type("<escape>")
        screen = await gm.send(*keystrokes("?"), *clicks(x, 23), *keystrokes("/mite"))
        assert "Choose a fight" in screen and "› mite" in screen


@pytest.mark.parametrize("name", ["tactical", "new-crew", "palette", "help"])
async def test_text_that_is_dropped_on_a_window_without_the_focus_is_taken(name):
    async with on_screen(name) as gm:
        await gm.send(events.AppBlur())
        await gm.paste("note one")
        assert "note one two" in await gm.send(events.AppFocus(), *keystrokes(" two"))


async def test_the_palette_puts_a_command_before_the_themes():
    async with running("cinder-rock") as gm:
        assert "› heal" in await gm.type("<ctrl+p>hea⏎")
        for keys in ("", "e", "t"):
            await gm.type(f"<ctrl+c><ctrl+p>{keys}⏎")
            assert gm.screen is gm.app.screen_stack[1]


@pytest.mark.parametrize("name", ["palette", "themes"])
async def test_the_palette_takes_only_the_start_of_a_huge_paste(name):
    async with on_screen(name) as gm:
        await gm.paste("\n" + "da " * 300_000)
        assert 0 < len(gm.screen.query_one(Input).value) <= 200


async def test_a_page_key_straight_after_opening_the_palette_turns_a_page():
    def cursor():
        return gm.app.screen.query_one(OptionList).highlighted

    async with running("cinder-rock") as gm:
        await gm.type("<escape>")
        await gm.type("<ctrl+p>")
        top = cursor()
        await gm.type("<pagedown>")
        slowly = cursor()
        await gm.type("<escape>")
        await gm.type("<ctrl+p><pagedown>")
        assert cursor() == slowly > top + 1


@pytest.mark.parametrize("name", ["palette", "openings", "ticks"])
async def test_a_lists_cursor_shows_without_colour(name, monkeypatch):
    def marked():
        pieces = ((y, piece) for y, row in enumerate(gm.strips) for piece in row)
        return {y for y, (text, style, _) in pieces if "▶" in text or style.underline}

    monkeypatch.setenv("NO_COLOR", "1")
    async with on_screen(name) as gm:
        before = marked()
        await gm.type("<down>")
        assert marked() != before


async def test_every_theme_that_is_offered_paints_a_fight():
    async with running("cinder-rock") as gm:
        before = gm.text
        for name in (theme.name for theme in BUILTIN_THEMES.values() if not theme.ansi):
            gm.app.theme = name
            assert await gm.send() == before
            pieces = (piece for row in gm.strips for piece in row if "Wayfarer" in piece.text)
            assert all(piece.style.color != piece.style.bgcolor for piece in pieces)


@pytest.mark.parametrize("keys", ["?<escape>", "E<escape>", "o⏎"])
async def test_closed_screens_do_not_pile_up(keys):
    async with on_screen("tactical") as gm:
        opened = weakref.WeakSet()
        gm.app.screen_change_signal.subscribe(gm.app, opened.add, immediate=True)
        await gm.type(keys * 6)
        gc.collect()
        assert len(opened) <= 3


@pytest.mark.survives_bugs
async def test_a_bug_in_showing_a_notice_does_not_end_the_app(home):
    async with running("cinder-rock") as gm:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("tacship.ui.screens.fight.preview.at_rest", lambda *_: 1 / 0)
            await gm.type("jz")
        assert list(home.glob("reports/*"))
        await gm.type("dus 5⏎")
        assert gm["Wayfarer"]["sp"] == 15
