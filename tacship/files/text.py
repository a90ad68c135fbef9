"""Reading a text file or standard input, and FileProblem, the error for a file that is unusable."""

import io
import re
import sys
from pathlib import Path
from typing import BinaryIO

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.models import printable

_STANDARD_INPUT = "<stdin>"


class FileProblem(Refusal):
    """Each problem is a line that starts with its file, and its line number if it has one."""

    def __init__(self, *problems: str) -> None:
        self.problems = [printable(problem) for problem in problems]
        super().__init__("\n".join(self.problems))


def without_line(problem: str) -> str:
    """Drop a problem's file and line, which mean nothing to the GM for unsaved text."""
    return re.sub(r"^.*?:\d+: ", "", problem)


def check_size(size: int, name: object) -> None:
    if size > limits.FILE_BYTES:
        raise FileProblem(f"{name}: the limit for a file is {limits.FILE_BYTES // 1_000_000} MB")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return _read_stream(file, str(path))
    except OSError as error:
        raise FileProblem(f"{path}: {error.strerror or error}") from None


def read_argument(argument: str) -> tuple[str, str]:
    """The text of a file that the command line names, and what to call it in messages."""
    if argument != "-":
        return read_text(Path(argument)), argument
    if sys.stdin is None:
        raise FileProblem(f"{_STANDARD_INPUT}: it is closed")
    return _read_stream(sys.stdin.buffer, _STANDARD_INPUT), _STANDARD_INPUT


def _read_stream(stream: BinaryIO, name: str) -> str:
    data = stream.read(limits.FILE_BYTES + 1)
    check_size(len(data), name)
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileProblem(f"{name}:{line}: this is not UTF-8 text; save it as UTF-8") from None


def script_lines(script: str) -> list[tuple[int, str]]:
    """Return a script's commands, each with its line's number."""
    numbered = ((number, line.strip()) for number, line in enumerate(script.split("\n"), 1))
    return [(number, line) for number, line in numbered if line and not line.startswith("#")]
