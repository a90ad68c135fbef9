"""What a party file says of the campaign so far: the party's XP, and the fights that it has had."""

from datetime import date
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

from pydantic import BeforeValidator, Field, ValidationError

from tacship.core.errors import explain
from tacship.core.library import Document
from tacship.core.models import Form, Text
from tacship.files import links
from tacship.files.folders import path_from_text
from tacship.files.text import FileProblem
from tacship.files.toml.reading import TomlFile

Xp = Annotated[int, Field(ge=0, strict=True)]
#: TOML has dates of its own, which a GM may type without quotes.
Day = Annotated[Text, BeforeValidator(lambda day: str(day) if isinstance(day, date) else day)]


class PastFight(Form):
    title: Text
    date: Day = ""
    outcome: Text = ""
    xp: Xp | None = None
    #: Where its save is, from the party file's folder.
    save: str = ""
    #: Tells it from the party's other fights, so that a later `carry` can correct it.
    seed: int | None = None

    def save_path(self, party: Path) -> Path | None:
        if not self.save or "\0" in unquote(self.save):
            return None
        return path_from_text(links.follow(self.save, party))


class Record(Form):
    xp: Xp = 0
    fights: tuple[PastFight, ...] = ()


def read_record(party: TomlFile) -> Record:
    """Raise FileProblem if the file's `xp` or `fights` has a mistake."""
    keys: Document = {key: party.tables[key] for key in Record.model_fields if key in party.tables}
    try:
        return Record.model_validate(keys)
    except ValidationError as error:
        raise FileProblem(*party.problems(explain(error).mistakes)) from None
