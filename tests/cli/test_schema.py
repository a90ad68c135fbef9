import json
import re
import tomllib

import pytest
from jsonschema import Draft202012Validator

from tacship import rules
from tacship.cli import main
from tacship.cli.schema import encounter_schema
from tacship.files.encounters import encounter_file
from tests.manual.pages import PAGES, examples


@pytest.fixture
def errors(capsys):
    assert main(["schema"]) == 0
    schema = json.loads(capsys.readouterr().out)
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    return lambda text: [error.message for error in validator.iter_errors(tomllib.loads(text))]


def test_every_bundled_encounter_fits_the_schema(errors):
    paths = encounter_file.available_encounters()["bundled"]
    assert {path.name: errors(path.read_text(encoding="utf-8")) for path in paths} == {
        path.name: [] for path in paths
    }


def test_every_example_in_the_manual_fits_the_schema(errors):
    for page in PAGES:
        for text in (block.content for block in examples(page) if block.info == "toml"):
            if page.stem in rules.NAMES and "rules" not in tomllib.loads(text):
                text = f'rules = "{page.stem}"\n{text}'
            assert errors(text) == [], f"{page.name}:\n{text}"


@pytest.mark.parametrize("name", rules.NAMES)
def test_an_encounter_may_adjust_a_shared_party(errors, name):
    assert not errors(
        f"rules = '{name}'\nparty = 'crew.toml'\nabsent = 'Vex'\nship = {{ hp = 20 }}\n"
        "positions = [{ name = 'Nima', at = 'pilot' }]"
    )


def test_bounds_have_the_names_that_json_schema_knows():
    assert not re.findall(r'"(?:ge|le|gt|lt)":', json.dumps(encounter_schema()))


@pytest.mark.parametrize(
    "text",
    [
        "[ship]\nhp = 5",
        "party = 'crew.toml'\n[ship]\nhull = 5",
        "[ship]\nname = 'A'\nlevel = 26",
        "[ship]\nname = 'A'\nlevel = -2",
        "[[enemies]]\nname = 'A'\nhull = 5",
        "[[enemies]]\nhp = 5",
        "[ship]\nname = 'A'\nheading = 'left'",
        "rules = 'narrative'\n[ship]\nname = 'A'\nframe = 'explorer'",
    ],
)
def test_the_schema_catches_a_mistake(errors, text):
    assert errors(text)
