"""Reading a text file that a person wrote."""

import io
from pathlib import Path
from typing import BinaryIO

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.model import printable


class FileProblem(Refusal):
    """Each problem is a line that starts with its file, and its line number if it has one."""

    def __init__(self, *problems: str) -> None:
        self.problems = [printable(problem) for problem in problems]
        super().__init__("\n".join(self.problems))


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path))
    except OSError as error:
        raise FileProblem(f"{path}: {error.strerror or error}") from None


def read_stream(stream: BinaryIO, name: str) -> str:
    data = stream.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise FileProblem(f"{name}: the limit for a file is {limits.FILE_BYTES // 1_000_000} MB")
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileProblem(f"{name}:{line}: this is not UTF-8 text; save it as UTF-8") from None
