import tomllib
from pathlib import Path

import pytest

from tacship.files.text import FileProblem
from tacship.files.toml.drafts import TomlDraft

TOP = "# The file.\n"
HULK = "# The big one,\n# slow.\n[[enemies]]\nname = 'Hulk'\n\n"
PAL = "# Its friend.\n[[enemies]]\nname = 'Pal'\n"


@pytest.mark.parametrize(
    ("text", "index", "left"),
    [
        (f"{TOP}\n{HULK}{PAL}", 0, f"{TOP}\n{PAL}"),
        (f"{TOP}\n{HULK}{PAL}", 1, f"{TOP}\n{HULK}"),
        (f"{TOP}[[enemies]]\nname = 'Hulk'\n{PAL}", 0, TOP + PAL),
    ],
)
def test_an_entry_takes_the_comment_above_it_away(text, index, left):
    assert TomlDraft(Path(), text).put(("enemies", index), None).text == left


def test_a_comment_on_an_unended_last_line_swallows_nothing():
    text = f"{HULK}[[hazards]]\nname = 'Mine'\n{PAL}# The end."
    changed = TomlDraft(Path(), text).put(("enemies", 0, "hp"), 5).text
    assert tomllib.loads(changed) == {
        "enemies": [{"name": "Hulk", "hp": 5}, {"name": "Pal"}],
        "hazards": [{"name": "Mine"}],
    }


def test_a_number_where_a_table_belongs_is_left_to_the_gm():
    with pytest.raises(FileProblem, match="text editor"):
        TomlDraft(Path(), "[ship]\nskills = 5\n").put(("ship", "skills", "piloting"), 1)


def test_a_file_too_large_to_be_read_again_is_not_written(tmp_path):
    with pytest.raises(FileProblem, match="10 MB"):
        TomlDraft(tmp_path / "big.toml", "é" * 5_000_001).write()
    assert not (tmp_path / "big.toml").exists()


MINE = "# It drifts.\n[[hazards]]\nname = 'Mine'\n\n"


@pytest.mark.parametrize(
    ("location", "value"),
    [
        (("title",), "New"),
        (("absent",), ["Nima"]),
        (("ship", "zone"), 3),
        (("crew", 0), {"name": "Ash"}),
        (("hazards", 1), {"name": "Flare"}),
    ],
)
def test_interleaved_tables_stay_under_their_own_comments(location, value):
    changed = TomlDraft(Path(), f"title = 'Old'\n\n{HULK}{MINE}{PAL}").put(location, value).text
    assert changed.index(HULK) < changed.index(MINE) < changed.index(PAL)


def test_a_decks_last_rows_are_not_taken_for_comments():
    text = "[[enemies]]\nname = 'Hulk'\ndeck = '''\n#.#\n###'''\n[[hazards]]\nname = 'Mine'\n"
    changed = tomllib.loads(TomlDraft(Path(), text).put(("enemies", 1), {"name": "Pal"}).text)
    assert changed["enemies"] == [{"name": "Hulk", "deck": "#.#\n###"}, {"name": "Pal"}]
