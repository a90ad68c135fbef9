"""What differs on Windows and macOS, as far as it can be held to on any system."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest
from textual import events

import tacship
from tacship.cli import main
from tacship.files.encounters import encounter_file
from tacship.files.folders import file_stem, sqlite_address
from tacship.files.toml.drafts import unused_path
from tests.cli.processes import TACSHIP
from tests.ui.driver import running
from tests.ui.routes import STAT_BLOCK, on_screen

POSIX_MODULES = {"curses", "fcntl", "grp", "pty", "pwd", "readline", "resource", "termios", "tty"}
#: They exist on Windows, but do less there.
POSIX_MODULES |= {"select", "selectors"}
PORTABLE_SIGNAL_NAMES = {"SIGINT", "raise_signal", "signal"}
POSIX_CALLS = {"fork", "getuid", "geteuid", "killpg", "setsid", "mkfifo", "add_signal_handler"}
RETURN_ON_WINDOWS = "if sys.platform == 'win32':\n    return"
#: The directives of C89, which are all that every system's strftime has.
ODD_DIRECTIVE = re.compile(r"%[^aAbBcdHIjmMpSUwWxXyYzZ%]")


def unportable(node):
    match node:
        case ast.Attribute(ast.Name("signal"), name):
            return name not in PORTABLE_SIGNAL_NAMES
        case ast.Import(names):
            return any(each.name in POSIX_MODULES for each in names)
        case ast.ImportFrom(module):
            return module in POSIX_MODULES
        case ast.Call(ast.Attribute(attr="strftime"), [ast.Constant(form), *_]):
            return bool(ODD_DIRECTIVE.search(form))
        case ast.Call(ast.Attribute(attr=name) | ast.Name(name), _, keywords):
            return name in POSIX_CALLS or any(each.arg == "preexec_fn" for each in keywords)
    return False


def run_on_windows(node):
    """Every node, but for those that follow a function's early return on Windows."""
    yield node
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.If) and ast.unparse(child) == RETURN_ON_WINDOWS:
            return
        yield from run_on_windows(child)


def test_the_source_uses_nothing_that_only_posix_has():
    found = [
        f"{path}:{node.lineno}"
        for path in Path(tacship.__file__).parent.rglob("*.py")
        for node in run_on_windows(ast.parse(path.read_bytes()))
        if unportable(node)
    ]
    assert found == []


def test_files_and_redirected_output_are_utf8_whatever_the_code_page(tmp_path):
    (tmp_path / "船.toml").write_bytes('ship = { name = "船", hp = 9 }\r\n'.encode("utf-8-sig"))
    result = subprocess.run(
        [*TACSHIP, "run", "船.toml", "-", "--save", "船 #1 100%.tacship"],
        input="add raider\r\nkeep raider 海賊\r\ndamage us 1\r\ncarry\r\n".encode(),
        capture_output=True,
        cwd=tmp_path,
        env=os.environ
        | {
            "PYTHONIOENCODING": "cp1252",
            "PYTHONPATH": os.pathsep.join(sys.path),
            # A file that is opened with no encoding is then an error.
            "PYTHONWARNDEFAULTENCODING": "1",
            "PYTHONWARNINGS": "error::EncodingWarning",
        },
    )
    assert result.stderr == b""
    assert "船 takes 1 damage. Hull 9 → 8" in result.stdout.decode()


@pytest.mark.parametrize("name", ["Con", "AUX", "nul.", "Com1", "lpt²"])
def test_no_file_is_named_after_a_windows_device(name, tmp_path):
    assert unused_path(tmp_path, name).name == f"{file_stem(name)}-2.toml"


def test_wildcards_need_no_shell(tmp_path, capsys):
    folder = tmp_path / "[old]"
    folder.mkdir()
    for name in ("a.toml", "b.toml"):
        (folder / name).write_text('ship = { name = "Lark" }', encoding="utf-8")
    assert main(["check", str(folder / "*.toml")]) == 0
    assert capsys.readouterr().out == f"{folder / 'a.toml'}: ok\n{folder / 'b.toml'}: ok\n"


@pytest.mark.parametrize("name", ['What? A <b>: "c" | d*', "..\\up/down", "Trailing. ", "ÉTÉ"])
def test_a_file_named_after_a_title_is_legal_and_has_no_twin_in_another_case(name):
    assert re.fullmatch(r"[\w-]+", file_stem(name))
    assert file_stem(name) == file_stem(name.swapcase())


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (r"C:\Ann B\#1.tacship", "file:///C:/Ann%20B/%231.tacship"),
        # A mapped drive resolves to this form too.
        (r"\\nas\gm\a.tacship", "file:////nas/gm/a.tacship"),
    ],
)
def test_sqlite_is_given_no_host(path, address):
    assert sqlite_address(PureWindowsPath(path)) == address


def test_the_metadata_files_of_macos_are_not_encounters(home):
    (home / "encounters").mkdir(parents=True)
    (home / "encounters" / "._tonight.toml").write_bytes(b"\0\5\x16\7\xff")
    assert encounter_file.available_encounters()["yours"] == []


@pytest.mark.parametrize("line", [r"C:\Users\Ann B\new", r'"C:\Users\Ann B\new"', r"\\nas\gm\new"])
def test_a_windows_path_reaches_save_as_it_was_typed(play, line):
    preview = play('ship = { name = "Lark" }').session.preview(f"save {line}")
    assert preview.lines[0].gm.endswith(line.strip('"') + ".tacship")


@pytest.mark.parametrize(
    "quoted",
    [
        pytest.param(lambda path: f'"{path}"', id="windows"),
        pytest.param(lambda path: re.sub(r"[ ()'\\]", r"\\\g<0>", path) + " ", id="macos"),
        pytest.param(lambda path: "'" + path.replace("'", r"'\''") + "' ", id="gnome"),
    ],
)
async def test_a_dropped_file_is_found_however_the_terminal_quotes_it(tmp_path, quoted):
    path = tmp_path / "Ann's ship (2).txt"
    path.write_text(STAT_BLOCK, encoding="utf-8")
    async with on_screen("import") as gm:
        await gm.send(events.Paste(quoted(str(path))))
        assert "What was read" in await gm.type("⏎")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
async def test_no_file_is_deleted_or_replaced_while_it_is_open(home, monkeypatch):
    """Windows refuses both."""
    touched = {}

    def watched(act):
        def checked(*paths, **options):
            held = {os.path.realpath(link) for link in Path("/proc/self/fd").iterdir()}
            touched.update({Path(each).name: os.path.realpath(each) in held for each in paths})
            return act(*paths, **options)

        return checked

    for name in ("unlink", "replace"):
        monkeypatch.setattr(Path, name, watched(getattr(Path, name)))
    async with running("cinder-rock") as gm:
        await gm.type("dus 5⏎:carry⏎orMine⏎")
        await gm.type("xy⏎")
    assert touched == dict.fromkeys(
        ["wayfarer.toml", "cinder-rock-1.tacship", "cinder-rock-1.tacship.lock"], False
    )
