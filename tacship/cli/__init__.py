"""The `tacship` command. Each subcommand imports only what it needs."""

import argparse
import gc
import io
import keyword
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from tacship import __version__

_SUBCOMMANDS = """\
other forms:
  tacship run FILE [SCRIPT]  play a script without the screen
  tacship check FILE...      list every problem in some encounter files
  tacship watch [SAVE]       the players' screen, for a second terminal
  tacship log SAVE           export a fight's log
  tacship forecast FILE      play an encounter many times, and give the odds
  tacship import FILE...     add ships, hazards, creatures or characters to your library
  tacship schema             print the encounter file's JSON Schema

Add --help to any for its options. Fights are kept in your data folder,
or in $TACSHIP_HOME if that is set."""


def _play_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tacship",
        description="Run a starship encounter. With no FILE, pick one from the home screen.",
        epilog=_SUBCOMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="an encounter, by path or name, or a save"
    )
    parser.add_argument(
        "--new", action="store_true", help="start afresh, keeping any unfinished fight"
    )
    _add_fight_options(parser)
    parser.add_argument("--version", action="version", version=f"tacship {__version__}")
    return parser


def _run_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tacship run", description="Play a script and print the log."
    )
    parser.add_argument("file", metavar="FILE", help="an encounter, or a save to continue")
    parser.add_argument(
        "script", nargs="?", metavar="SCRIPT", help="commands, one a line; - is standard input"
    )
    parser.add_argument("--json", action="store_true", help="print the fight as it stands, as JSON")
    parser.add_argument(
        "--players", action="store_true", help="print only what the players may know"
    )
    _add_fight_options(parser)
    return parser


def _check_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tacship check", description="List every problem as file:line: message."
    )
    parser.add_argument("files", nargs="+", metavar="FILE")
    return parser


def _import_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tacship import", description="Read stat blocks or characters into your library."
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
    parser.add_argument("--json", action="store_true", help="print what was read; store nothing")
    return parser


def _watch_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tacship watch", description="Show the players what their crew knows, live."
    )
    parser.add_argument("save", nargs="?", metavar="SAVE", help="instead of the fight in progress")
    return parser


def _log_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tacship log", description="Print a log as Markdown.")
    parser.add_argument(
        "save", metavar="SAVE", help="a save's path, or its name in the data folder"
    )
    parser.add_argument("--players", action="store_true", help="only what the players may know")
    parser.add_argument("--text", action="store_true", help="plain text instead")
    return parser


def _forecast_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tacship forecast", description="Play both sides many times, with simple tactics."
    )
    parser.add_argument("file", metavar="ENCOUNTER")
    parser.add_argument(
        "--runs", type=int, default=500, metavar="N", help="500 unless given; at most 100,000"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="fix the dice")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    return parser


def _schema_parser() -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        prog="tacship schema", description="Print the encounter file's JSON Schema, for editors."
    )


def _add_fight_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--save", type=Path, metavar="PATH", help="keep the fight in this file")
    parser.add_argument("--seed", type=int, metavar="N", help="fix the dice of a new fight")


_PARSERS = {
    "run": _run_parser,
    "check": _check_parser,
    "import": _import_parser,
    "watch": _watch_parser,
    "log": _log_parser,
    "forecast": _forecast_parser,
    "schema": _schema_parser,
}


def parse(argv: Sequence[str]) -> tuple[str, argparse.Namespace]:
    """The subcommand's name, and its arguments."""
    words = list(argv)
    name = words.pop(0) if words and words[0] in _PARSERS else "play"
    return name, _PARSERS.get(name, _play_parser)().parse_intermixed_args(words)


def main(argv: Sequence[str] | None = None) -> int:
    name, arguments = parse(sys.argv[1:] if argv is None else argv)
    if "files" in arguments:
        arguments.files = [each for typed in arguments.files for each in _matching(typed)]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its old code page, losing names and arrows.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    # Imports make no garbage, and looking for some takes a seventh of the launch.
    gc.disable()
    # Otherwise pydantic reads the metadata of every installed package, looking for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        return _carry_out(name, arguments)
    except KeyboardInterrupt:
        return 130
    finally:
        gc.enable()


def _matching(typed: str) -> list[str]:
    """Windows' shells leave wildcards to the program."""
    if "*" not in typed or os.path.exists(typed):  # noqa: PTH110 - Path's raises.
        return [typed]
    from glob import glob

    return sorted(glob(typed.replace("[", "[[]"))) or [typed]  # noqa: PTH207 - it may be absolute.


def _carry_out(name: str, arguments: argparse.Namespace) -> int:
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
