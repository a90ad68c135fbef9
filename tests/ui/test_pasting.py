"""Several lines pasted where there is room for one."""

import pytest
from textual.events import Paste

from tests.ui.driver import running
from tests.ui.routes import on_screen


def notes(gm):
    return [line.removeprefix("Note: ") for line in gm.report["log"] if line.startswith("Note: ")]


@pytest.mark.parametrize("newline", ["\n", "\r", "\r\n"])
async def test_each_pasted_command_waits_for_enter(newline):
    async with running("cinder-rock") as gm:
        await gm.send(Paste(newline.join(["# Round 1", "note one", "", "note two", "note 3", ""])))
        assert "then note two; note 3" in gm.text and notes(gm) == []
        assert "? help" in await gm.type("⏎⏎⏎")
        assert notes(gm) == ["one", "two", "3"]


async def test_escape_skips_one_pasted_command_and_ctrl_c_drops_the_rest():
    async with running("cinder-rock") as gm:
        await gm.send(Paste("note one\nnote two\nnote three\nnote four"))
        assert "? help" in await gm.type("<escape>⏎<ctrl+c>")
        assert notes(gm) == ["two"]


@pytest.mark.parametrize(
    ("lines", "interruption", "keys"),
    [
        ("end", "For the next fight", "⏎"),
        ("init vex 40\ncond vex dying 1\nnext", "Recovery", "⏎⏎⏎"),
    ],
)
async def test_pasted_commands_outlast_what_the_app_asks_in_between(lines, interruption, keys):
    async with running("cinder-rock") as gm:
        await gm.send(Paste(f"{lines}\nnote one\nnote two"))
        assert interruption.lower() in (await gm.type(keys)).lower()
        for _ in range(5):
            if "Pasted › note one" not in gm.text:
                await gm.type("<escape>")
        await gm.type("⏎⏎")
        assert notes(gm) == ["one", "two"]


async def test_lines_pasted_at_a_question_answer_those_that_follow():
    async with running("cinder-rock") as gm:
        await gm.type("i")
        await gm.send(Paste("22\n16\n14\n"))
        assert "Oruk's initiative" in await gm.type("⏎")


@pytest.mark.parametrize(("name", "keys"), [("builder", "t"), ("form", "name⏎"), ("help", "")])
async def test_any_other_field_takes_the_lines_as_one_or_refuses_them(name, keys):
    async with on_screen(name) as gm:
        await gm.type(keys)
        await gm.send(Paste("long line\n" * 300))
        assert "too long to paste" in gm.text
        await gm.send(Paste("one\r\ntwo\r\n"))
        assert "one two" in gm.text and "long line" not in gm.text


async def test_notes_take_pasted_lines_as_they_are_unless_they_are_too_long():
    async with on_screen("notes") as gm:
        assert "too long to paste" in await gm.send(Paste("long line\n" * 300))
        await gm.send(Paste("\r\none\r\ntwo"))
        await gm.type("<escape>")
        assert gm.screen.editor.get(("notes",)).splitlines()[1:] == ["one", "two"]


@pytest.mark.parametrize("pasted", [["one"], ["one", "two"]])
async def test_pasted_commands_go_ahead_of_a_suggested_line(pasted):
    async with running("cinder-rock") as gm:
        await gm.type("vdread⏎:init dreadwing 99⏎:next⏎" + "⏎" * 4 + "<ctrl+c>g")
        suggested = next(line for line in gm.lines if "Suggested ›" in line)
        await gm.send(Paste("\n".join(f"note {word}" for word in pasted)))
        assert "Pasted › note one\n" in gm.text
        await gm.type("⏎" * len(pasted))
        assert notes(gm) == pasted and suggested in gm.lines


@pytest.mark.parametrize("more", [["three"], ["three", "four"]])
async def test_a_second_paste_waits_behind_the_first(more):
    async with running("cinder-rock") as gm:
        await gm.send(Paste("note one\nnote two"))
        await gm.send(Paste("\n".join(f"note {word}" for word in more)))
        await gm.type("⏎" * (2 + len(more)))
        assert notes(gm) == ["one", "two", *more]


async def test_part_of_a_command_is_pasted_into_the_line_that_is_waiting():
    async with running("cinder-rock") as gm:
        await gm.send(Paste("note one\nnote two"))
        await gm.type(" ")
        await gm.send(Paste("and a half"))
        await gm.type("⏎⏎")
        assert notes(gm) == ["one and a half", "two"]
