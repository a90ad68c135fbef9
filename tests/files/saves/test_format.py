"""A save leaves out defaults, so any change to a saved model changes what old saves mean.

`formats` holds a description of each format. If a test here fails:

1. Raise `saves.FORMAT`, and add the migration to `migrations.MIGRATIONS`.
2. Run `UPDATE_SNAPSHOTS=1 pytest tests/files/saves/test_format.py`, which describes the new format.
   It never rewrites a description.
"""

import hashlib
import json
import os
import sqlite3
import typing
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from tacship import rules
from tacship.files.encounters import encounter_file
from tacship.files.saves.migrations import MIGRATIONS
from tacship.files.saves.save import FORMAT
from tacship.rules.tactical.state.fight import Unit
from tacship.session import opening

FORMATS = Path(__file__).with_name("formats")
#: The digest of each description. A format that may be on someone's disk is never described anew.
DIGESTS = {
    2: "945c8a01961b8859",
    3: "a67a7cb86aa8c171",
    4: "ceb9da69c8b8af78",
    5: "5b2dcd7669b2b17b",
    6: "2ee2a8f44b405d6d",
}


def describe_type(annotation, extras, at, fields):
    """Describe a type by its values, so that renaming or moving a class changes nothing."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        return describe_type(arguments[0], (*extras, *arguments[1:]), at, fields)
    limits = "".join(sorted(f" {limit}" for limit in limits_in(extras)))
    if origin is typing.Literal:
        return "/".join(sorted(map(str, arguments)))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return describe_model(annotation, at, fields)
    if origin is None:
        return getattr(annotation, "__name__", "...") + limits
    inner = ", ".join(describe_type(each, (), at, fields) for each in arguments)
    kind = {"Mapping": "dict", "UnionType": "Union"}.get(origin.__name__, origin.__name__)
    return f"{kind}[{inner}]{limits}"


def limits_in(extras):
    for extra in extras:
        if isinstance(extra, FieldInfo):
            yield from limits_in(extra.metadata)
        elif hasattr(extra, "func"):
            yield "checked"
        else:
            yield repr(extra)


def describe_model(model, at, fields):
    """Add a line for each field, under the path of keys at which the model is first found."""
    if model not in fields:
        fields[model] = lines = {"at": at}
        for name, field in sorted(model.model_fields.items()):
            key = field.alias or name
            text = describe_type(field.annotation, field.metadata, f"{at}.{key}", fields)
            if not field.is_required():
                default = field.get_default(call_default_factory=True)
                text += " = " + json.dumps(default, default=lambda each: each.model_dump())
            lines[f"{at}.{key}"] = text + (", apart" if name in model.STORED_APART else "")
    return f"<{fields[model]['at']}>"


def describe_format(folder):
    path = folder / "fight.tacship"
    opening.start(encounter_file.EncounterFile(encounter_file.find("cinder-rock")), path).close()
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute("SELECT sql FROM sqlite_master WHERE type = 'table'").fetchall()
    fields = {}
    for name in rules.NAMES:
        describe_model(rules.load(name).state, name, fields)
    lines = [f"{k}: {v}" for model in fields.values() for k, v in model.items() if k != "at"]
    return [*sorted(" ".join(sql.split()) for (sql,) in tables), *sorted(lines)]


def test_the_models_and_tables_are_those_of_this_format(tmp_path):
    path, described = FORMATS / f"format-{FORMAT}.txt", describe_format(tmp_path)
    if os.environ.get("UPDATE_SNAPSHOTS") and not path.exists():
        path.write_text("\n".join(described) + "\n", encoding="utf-8")
    assert described == path.read_text(encoding="utf-8").splitlines(), __doc__


@pytest.mark.parametrize("version", range(2, FORMAT + 1))
def test_each_format_has_its_migration_and_its_first_description(version):
    assert version - 1 in MIGRATIONS
    text = (FORMATS / f"format-{version}.txt").read_text(encoding="utf-8")
    assert DIGESTS.get(version) == hashlib.sha256(text.encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("attribute", "value"), [("default", "down"), ("annotation", int), ("alias", "facing")]
)
def test_a_change_to_a_field_is_noticed(tmp_path, monkeypatch, attribute, value):
    (tmp_path / "again").mkdir()
    before = describe_format(tmp_path)
    monkeypatch.setattr(Unit.model_fields["heading"], attribute, value)
    assert describe_format(tmp_path / "again") != before
