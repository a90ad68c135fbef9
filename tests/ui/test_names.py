"""Whatever a name is made of, it stays text and the maps stay in line."""

import json
import re
import unicodedata
from contextlib import closing
from functools import partial

import pytest
from markdown_it import MarkdownIt
from textual import events

from tacship import rules
from tacship.cli import main
from tacship.core.models import CONTROL
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounters import encounter_file
from tacship.session import opening
from tacship.ui.board.rows import clip_middle
from tacship.ui.screens.base import switch_to
from tacship.ui.screens.builder.encounter import Builder
from tacship.ui.screens.fight.screen import FightScreen
from tacship.ui.screens.watch import WatchScreen
from tests.ui.driver import keystrokes, running
from tests.ui.routes import on_screen

#: The party's ship, two of its crew, and an enemy.
CASTS = {
    "brackets": ("[bold]A", "[/]", "<b>x</b>", "[a](b)"),
    "markdown": ("a|b", "*x* _y_", "`q` ~~r~~", "# \\&amp;"),
    "cjk": ("船の名前", "李雷", "a한글", "ＦＵＬＬ"),
    "combining": ("Zoe\u0308", "e\u0301\u0302\u0303x", "\u0301a", "น้ำ"),
    "emoji": ("🚀", "🇯🇵🇫🇷", "a🇯🇵", "👾 x"),
    "sequences": (
        "👩\u200d🚀 A",
        "👨\u200d👩\u200d👧",
        "⚔\ufe0f👍🏽",
        "🏴\u200d☠\ufe0f1\ufe0f\u20e3",
    ),
    "loose-ends": ("A\u200d", "\ufe0fB", "\u200dC\u200f", "☺\ufe0eD\u200d"),
}
PLAIN = ("A", "B", "C", "D")
#: The screen draws an emoji sequence as its first emoji.
DRAWN = {"sequences": ("👩 A", "👨", "⚔ 👍", "🏴1"), "loose-ends": ("A", "B", "C", "☺D")}
ESCAPES = ["\x1b[2J", "\x9b2J", "\x07", "\u202e", "\u2066"]

#: The keys that each of the four needs.
SHEETS = {
    "tactical": ("hp = 30", 'at = "pilot"', 'at = "gunnery"', "hp = 30"),
    "cinematic": ("level = 3", 'role = "pilot"', 'role = "gunner"', "level = 3"),
    "narrative": ("tier = 3", 'role = "pilot"', 'role = "gunner"', "tier = 3"),
    "void": ('size = "medium"', 'at = "helm"', 'at = "engines"', 'size = "medium"'),
}
#: What the maps and frames are drawn with.
FIXED = "█░│┃┆╭╮├┤▲▼△▽◀▶◁▷"

every_rule_set = pytest.mark.parametrize("ruleset", rules.NAMES)


def write_encounter(path, ruleset, names):
    ship, first, second, foe = (
        f"{{ name = {json.dumps(name, ensure_ascii=False)}, {keys} }}"
        for name, keys in zip(names, SHEETS[ruleset], strict=True)
    )
    title = json.dumps(names[0], ensure_ascii=False)
    text = f"title = {title}\nrules = '{ruleset}'\nship = {ship}\ncrew = [{first}, {second}]\n"
    path.write_text(f"{text}enemies = [{foe}]\n", encoding="utf-8")
    return path


def cells(line):
    """As a terminal lays it out that knows nothing of sequences, and so apart from Rich."""
    row = []
    for char in line:
        if unicodedata.category(char) not in ("Mn", "Me", "Cf"):
            row += [char, ""] if unicodedata.east_asian_width(char) in "WF" else [char]
    return row


def on_the_maps(lines, glyphs):
    """Where some glyphs are, in the upper band of the frame."""
    top, bottom = [y for y, line in enumerate(lines) if line[0] in "╭├╰"][:2]
    rows = enumerate(map(cells, lines[top + 1 : bottom]))
    return {
        (x, y, char) for y, row in rows for x, char in enumerate(row) if char and char in glyphs
    }


async def screens(gm, path):
    """The lines of each screen that shows an encounter, at a small size and a large one."""
    save, shown = path.with_suffix(".tacship"), {}
    with closing(opening.start(encounter_file.EncounterFile(path), save, seed=1)) as session:
        assert not session.run("damage us 1").refusal
    makers = {
        "gm": lambda: FightScreen(opening.resume(save)),
        "players": partial(WatchScreen, save),
        "builder": partial(Builder, EncounterEditor.open(path)),
    }
    for name, make in makers.items():
        switch_to(gm.app, make())
        for size in [(80, 24), (180, 50)]:
            await gm.resize(*size)
            shown[name, size] = gm.lines
    return shown


@every_rule_set
async def test_names_stay_text_and_in_line_on_every_screen(ruleset, tmp_path):
    async with running() as gm:
        plain = await screens(gm, write_encounter(tmp_path / "plain.toml", ruleset, PLAIN))
        for cast, names in CASTS.items():
            shown = await screens(gm, write_encounter(tmp_path / f"{cast}.toml", ruleset, names))
            for (screen, size), lines in shown.items():
                where, usual = "\n".join([f"{cast} on {screen}", *lines]), plain[screen, size]
                assert {len(cells(line)) for line in lines} == {size[0]}, where
                assert on_the_maps(lines, FIXED) == on_the_maps(usual, FIXED), where
                # A longer name covers more of the dots, but moves none.
                assert ruleset == "narrative" or on_the_maps(lines, "·") <= on_the_maps(
                    usual, "·"
                ), where
                if size[0] > 80:
                    # The players do not know an enemy's name until they have scanned it.
                    known = DRAWN.get(cast, names)[: 3 if screen == "players" else 4]
                    assert all(name in where for name in known), where


@every_rule_set
@pytest.mark.parametrize("cast", CASTS)
def test_names_are_printed_as_they_were_typed(ruleset, cast, tmp_path, capsys):
    def printed(*arguments):
        assert main([*map(str, arguments)]) == 0
        return capsys.readouterr().out

    names, save, script = CASTS[cast], tmp_path / "fight.tacship", tmp_path / "script.txt"
    path = write_encounter(tmp_path / "fight.toml", ruleset, names)
    script.write_text("".join(f'cond "{name}" "Odd"\n' for name in names), encoding="utf-8")
    log = printed("run", path, script, "--save", save)
    assert all(name in log for name in names)
    for audience, known in [((), names), (("--players",), names[:3])]:
        assert set(known) <= set(
            json.loads(printed("run", save, "--json", *audience))["combatants"]
        )
        text = printed("log", save, "--text", *audience)
        markdown = MarkdownIt("commonmark").enable(["strikethrough", "table"])
        blocks = markdown.parse(printed("log", save, *audience))
        spans = [span for block in blocks for span in block.children or ()]
        assert {span.type for span in spans} == {"text"}
        for lines in (text.splitlines(), [span.content for span in spans]):
            assert lines[0] == names[0]
            assert all(any(line.startswith(f"{name}: ") for line in lines) for name in known)


@every_rule_set
@pytest.mark.parametrize("escape", ESCAPES, ids=ascii)
def test_an_escape_is_refused_in_a_file_and_in_a_script(ruleset, escape, tmp_path, capsys):
    bad = write_encounter(tmp_path / "bad.toml", ruleset, [f"{name}{escape}" for name in PLAIN])
    good = write_encounter(tmp_path / "good.toml", ruleset, PLAIN)
    assert main(["check", str(bad)]) == 1
    script = tmp_path / "script.txt"
    for line in ['add "x{}"', 'set us name "x{}"', "note x{}", "title x{}", 'cond us "x{}"', "x{}"]:
        script.write_text(line.format(escape), encoding="utf-8")
        assert main(["run", str(good), str(script)]) == 1
    # TOML has escapes of its own, which get past a look at the line.
    script.write_text(f"edit us name {json.dumps(f'x{escape}')}", encoding="utf-8")
    assert main(["run", str(good), str(script)]) == 1
    assert not CONTROL.search("".join(capsys.readouterr()).replace("\n", ""))


@pytest.mark.parametrize("name", ["tactical", "home", "palette", "import", "new-crew", "form"])
async def test_a_pasted_escape_never_reaches_the_screen(name):
    async with on_screen(name) as gm:
        await gm.send(events.Paste(f"note {'x'.join(ESCAPES)} end"))
        assert "end" in gm.text and not CONTROL.search("".join(gm.lines))
        await gm.send(*keystrokes("⏎"))
        assert not CONTROL.search("".join(gm.lines))


async def test_the_void_names_its_ships_in_their_own_script(tmp_path):
    names = ("船の名前", "B", "C", "Zoe\u0308")
    async with running(write_encounter(tmp_path / "fight.toml", "void", names), (140, 42)) as gm:
        assert re.search("◆船の名前|船の名前◆", gm.text) and re.search(
            "◇Zoe\u0308|Zoe\u0308◇", gm.text
        )


async def test_the_cursor_moves_through_a_sequence_without_shifting_its_row():
    async with running("cinder-rock") as gm:
        text = "".join(CASTS["sequences"] + CASTS["combining"])
        await gm.send(events.Paste(f"note {text}"))
        for _ in text:
            await gm.send(*keystrokes("<left>"))
            assert {len(cells(line)) for line in gm.lines} == {80}


async def test_a_wide_name_keeps_its_number_on_a_small_square():
    async with running("cinder-rock") as gm:
        await gm.type("a2 海賊 at hold⏎")
        assert "海2 海1" in gm.text


def test_a_long_question_keeps_its_dc():
    question = "Duct Strangler 2: Administer First Aid while grabbed, flat check vs DC 5"
    assert clip_middle(question, 40) == "Duct Strangler 2: Ad… flat check vs DC 5"
    assert clip_middle(question, 80) == question
    assert clip_middle("x" * 50, 10) == "x" * 9 + "…"
