"""The token, the port and the seats, which are kept from one evening to the next."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import Field, StringConstraints

from tacship.core.models import Frozen, Name
from tacship.files.folders import data_folder
from tacship.web.messages import DeviceId

#: The link may be typed with a TV's remote, so it has one case and no letters that look alike.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_TOKEN_LENGTH = 16


class Access(Frozen):
    token: Annotated[str, StringConstraints(pattern=f"^[{_LETTERS}]{{{_TOKEN_LENGTH}}}$")]
    #: 0 until the table has first been opened.
    port: Annotated[int, Field(ge=0, le=65535)] = 0
    #: The network adapter that the GM has chosen, if any.
    adapter: str = ""
    seats: dict[DeviceId, Name] = {}


def new_token() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_TOKEN_LENGTH))


def _path() -> Path:
    return data_folder("settings") / "table.json"


def load() -> Access:
    """Return what was stored. If that is missing or damaged, the players need a new link."""
    try:
        return Access.model_validate_json(_path().read_bytes())
    except (OSError, ValueError):
        return Access(token=new_token())


def store(access: Access) -> bool:
    """Write the file whole, readable only by the user. Return whether that could be done."""
    name = None
    try:
        _path().parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=_path().parent)
        with os.fdopen(handle, "wb") as file:
            file.write(access.model_dump_json().encode())
        Path(name).replace(_path())
    except OSError:
        if name:
            with suppress(OSError):
                Path(name).unlink()
        return False
    return True
