"""Spoilt stat blocks and JSON: entries that can be described and stored, or a FileProblem."""

import json

import pytest

from tacship.files.text import FileProblem
from tacship.importers import describe, read_pasted, store
from tests.fuzz.mutating import assert_fit_to_show, fuzz, spare_parts, spoilt_data, spoilt_text
from tests.importers.reading import NAMES, data_of, text_of

SCRAPS = (
    *("&#" + "9" * 5000 + ";", "&#0;", "<b>", "@Check[", "@Damage[", "[[/r ", "[/]", "```", "**"),
    *("[reaction]", "◆", "AC 0", "HP 0", "Melee", "Strike", "Routine", "Tractor Beam", "Area Fire"),
    *("Hazard 2\n", "DC 15 Crafting", " ſix successes", "Frequency twİce per day.", "versatile"),
)
PARTS = spare_parts(data_of(name) for name in NAMES if name.endswith(".json"))


@pytest.mark.parametrize("name", NAMES)
def test_imports(name, home):
    def make(chance):
        if name.endswith(".json") and chance.random() < 0.8:
            return json.dumps(spoilt_data(data_of(name), chance, PARTS, SCRAPS))
        return spoilt_text(text_of(name), chance, SCRAPS)

    def check(text):
        try:
            entries = read_pasted(text)
        except FileProblem as problem:
            assert_fit_to_show(*problem.problems)
            return
        assert_fit_to_show(*(line for entry in entries for line in describe(entry)))
        assert_fit_to_show(*store(entries, "new"))
        (home / "library" / "new.toml").unlink(missing_ok=True)

    fuzz(name, 25, make, check)
