"""The `tacship` command. Each subcommand imports only what it needs."""

import argparse
import gc
import io
import keyword
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from tacship import __version__
from tacship.cli.quick_start import skip_unneeded_work

_SUBCOMMANDS = """\
other forms:
  tacship run FILE [SCRIPT]  play a script without the screen
  tacship check FILE...      list every problem in some encounter files
  tacship watch [SAVE]       the players' screen, for a second terminal
  tacship party PARTY        show a party, or repair, rest and level it by a script
  tacship sheet FILE         write a page to print: the ship, its deck and its stations
  tacship log SAVE           export a fight's log
  tacship forecast FILE      play an encounter or a save many times, and give the odds
  tacship import FILE...     add ships, hazards, creatures or characters to your library
  tacship schema             print the encounter file's JSON Schema

Add --help to any for its options. Fights are kept in your data folder,
or in $TACSHIP_HOME if that is set."""
_DESCRIPTIONS = {
    "run": "Play a script and print the log.",
    "check": "List every problem as file:line: message.",
    "import": "Read stat blocks or characters into your library.",
    "party": "Print a party, or do the jobs between fights from a script.",
    "watch": "Show the players what their crew knows, live.",
    "sheet": "Write the party ship's sheet, deck and station cards as a page to print.",
    "log": "Print a log as Markdown.",
    "forecast": "Play both sides many times, and give the odds.",
    "schema": "Print the encounter file's JSON Schema, for editors.",
}


def _play_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tacship",
        description="Run a starship encounter. With no FILE, pick one from the home screen.",
        epilog=_SUBCOMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="an encounter, by path or name, or a save")
    add("--new", action="store_true", help="start afresh, keeping any unfinished fight")
    _add_fight_options(parser)
    add("--serve", action="store_true", help="open the table to the players' phones at once")
    add("--host", type=_host, metavar="ADDRESS", help="this computer's address, for the table")
    add("--port", type=_port, metavar="N", help="the table's port; the last one unless given")
    add("--version", action="version", version=f"tacship {__version__}")
    return parser


def _host(typed: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9.:-]{1,253}", typed):
        raise argparse.ArgumentTypeError("give an address such as 192.168.1.20")
    return typed


def _port(typed: str) -> int:
    if not (typed.isdecimal() and len(typed) <= 5 and int(typed) <= 65535):
        raise argparse.ArgumentTypeError("give a number from 1 to 65535, or 0 for any free port")
    return int(typed)


def _subcommand_parser(name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"tacship {name}", description=_DESCRIPTIONS[name])
    add = parser.add_argument
    match name:
        case "run":
            add("file", metavar="FILE", help="an encounter, or a save to continue")
            script_help = "commands, one a line; - is standard input"
            add("script", nargs="?", metavar="SCRIPT", help=script_help)
            add("--json", action="store_true", help="print the fight as it stands, as JSON")
            add("--players", action="store_true", help="print only what the players may know")
            _add_fight_options(parser)
        case "check":
            add("files", nargs="+", metavar="FILE")
        case "import":
            add("files", nargs="+", metavar="FILE", help="- is standard input")
            add("--json", action="store_true", help="print what was read; store nothing")
            names = parser.add_mutually_exclusive_group().add_argument
            names("--replace", action="store_true", help="replace entries by name; update PCs")
            names("--rename", action="store_true", help="store a name that is in use as NAME B")
        case "party":
            add("party", metavar="PARTY", help="a party file, by path or name")
            add("script", nargs="?", metavar="SCRIPT", help="jobs, one a line; - is standard input")
            add("--json", action="store_true", help="print the party as it stands, as JSON")
            add("--seed", type=int, metavar="N", help="fix the dice")
        case "watch":
            add("save", nargs="?", metavar="SAVE", help="instead of the fight in progress")
        case "sheet":
            add("file", metavar="FILE", help="an encounter or a party file, by path or name")
            output_help = "where to write it; SHIP-sheet.html in this folder unless given"
            add("-o", "--output", type=Path, metavar="PATH", help=output_help)
            add("--replace", action="store_true", help="write over the file at PATH")
        case "log":
            add("save", metavar="SAVE", help="a save's path, or its name in the data folder")
            add("--players", action="store_true", help="only what the players may know")
            add("--text", action="store_true", help="plain text instead")
        case "forecast":
            add("file", metavar="ENCOUNTER|SAVE")
            runs_help = "exactly so many, up to 100,000; otherwise until the margin is 5 points"
            add("--runs", type=int, metavar="N", help=runs_help)
            add("--logs", action="store_true", help="add the logs of a typical run and a bad one")
            add("--seed", type=int, metavar="N", help="fix the dice")
            add("--json", action="store_true", help="print the figures as JSON")
    return parser


def _add_fight_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--save", type=Path, metavar="PATH", help="keep the fight in this file")
    parser.add_argument("--seed", type=int, metavar="N", help="fix the dice of a new fight")


def parse(argv: Sequence[str]) -> tuple[str, argparse.Namespace]:
    """Return the subcommand's name, which is "play" if none is given, and its arguments."""
    if argv and argv[0] in _DESCRIPTIONS:
        return argv[0], _subcommand_parser(argv[0]).parse_intermixed_args(argv[1:])
    return "play", _play_parser().parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    name, arguments = parse(sys.argv[1:] if argv is None else argv)
    if "files" in arguments:
        arguments.files = [each for typed in arguments.files for each in _expanded(typed)]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its old code page, losing names and arrows.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    skip_unneeded_work(has_screen=name in ("play", "watch"))
    try:
        return _run_subcommand(name, arguments)
    except KeyboardInterrupt:
        return 130
    finally:
        gc.enable()


def _expanded(typed: str) -> list[str]:
    """Return the paths that match a wildcard, which Windows' shells leave to the program."""
    if "*" not in typed or os.path.exists(typed):  # noqa: PTH110 - Path's raises.
        return [typed]
    from glob import glob

    return sorted(glob(typed.replace("[", "[[]"))) or [typed]  # noqa: PTH207 - it may be absolute.


def _run_subcommand(name: str, arguments: argparse.Namespace) -> int:
    from tacship.core.errors import Refusal

    try:
        module = f"{name}_" if keyword.iskeyword(name) else name
        try:
            status: int = import_module(f"{__name__}.{module}").main(arguments)
        finally:
            sys.stdout.flush()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except OSError as error:
        # Output that `head` cuts short is no fault. A full disk is.
        if not isinstance(error, BrokenPipeError):
            where = f"{error.filename!r}: " if error.filename else ""
            print(f"tacship: {where}{error.strerror or error}", file=sys.stderr)
        # As the signal module's documentation advises: Python would try the output again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
