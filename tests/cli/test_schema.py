import json
import tomllib

import pytest
from jsonschema import Draft202012Validator

from tacship.cli import main
from tacship.files import encounters


@pytest.fixture
def errors(capsys):
    assert main(["schema"]) == 0
    schema = json.loads(capsys.readouterr().out)
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    return lambda text: [error.message for error in validator.iter_errors(tomllib.loads(text))]


def test_every_bundled_encounter_fits_the_schema(errors):
    paths = encounters.shelves()["bundled"]
    assert {path.name: errors(path.read_text(encoding="utf-8")) for path in paths} == {
        path.name: [] for path in paths
    }


@pytest.mark.parametrize(
    "text",
    [
        "[[enemies]]\nname = 'A'\nhull = 5",
        "[[enemies]]\nhp = 5",
        "[ship]\nname = 'A'\nheading = 'left'",
        "rules = 'narrative'\n[ship]\nname = 'A'\nframe = 'explorer'",
    ],
)
def test_the_schema_catches_a_mistake(errors, text):
    assert errors(text)
