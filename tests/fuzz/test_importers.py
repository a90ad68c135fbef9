"""Spoilt stat blocks and JSON: entries that can be described and stored, or a FileProblem."""

import json

import pytest

from tacship.files.text import FileProblem
from tacship.importers import describe, read_pasted, store
from tests.fuzz.mutating import assert_fit_to_show, fuzz, spare_parts, spoilt_data, spoilt_text
from tests.importers.reading import MISREAD, SAMPLES

SCRAPS = (
    *("&#" + "9" * 5000 + ";", "&#0;", "<b>", "@Check[", "@Damage[", "[[/r ", "[/]", "```", "**"),
    *("[reaction]", "◆", "AC 0", "HP 0", "Melee", "Strike", "Routine", "Tractor Beam", "Area Fire"),
    *("Hazard 2\n", "DC 15 Crafting", " ſix successes", "Frequency twİce per day.", "versatile"),
    *("---", "2d104", "plus Grab ", "(except ", "Elite ", "Spells DC 9", "No Breath ", "twice"),
    *("Initiative +1\n", "Available Roles ", "statblock: true\n", "name: ", "(3 actions)"),
)
TEXTS = {
    path.name: path.read_text(encoding="utf-8")
    for path in sorted([*SAMPLES.iterdir(), *MISREAD.iterdir()])
}
PARTS = spare_parts(json.loads(text) for name, text in TEXTS.items() if name.endswith(".json"))


@pytest.mark.parametrize("name", TEXTS)
def test_imports(name, home):
    def make(chance):
        if name.endswith(".json") and chance.random() < 0.8:
            return json.dumps(spoilt_data(json.loads(TEXTS[name]), chance, PARTS, SCRAPS))
        return spoilt_text(TEXTS[name], chance, SCRAPS)

    def check(text):
        try:
            entries = read_pasted(text)
        except FileProblem as problem:
            assert_fit_to_show(*problem.problems)
            return
        assert_fit_to_show(*(line for entry in entries for line in describe(entry)))
        assert_fit_to_show(*store(entries, "new"))
        (home / "library" / "new.toml").unlink(missing_ok=True)

    fuzz(name, 12, make, check)
