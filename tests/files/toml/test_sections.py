"""A text that is read in sections reads as it does whole, however it is laid out."""

import tomllib

import pytest

from tacship.files.toml.sections import sections_of, tables_in


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("a = 1\n[b]\nc = 2\n[[d]]\n[d.e]\nf = 3\n[[g]]\n [[ d ]] # again\n", 5),
        ("[a]\nb = '''\n[[c]]\n'''\n", 0),
        ("[a]\nb = [\n[1],\n[[2]]\n]\n", 0),
        ("[[a]]\n[[b]]\n[[a.c]]\n", 0),
        ("[[a]]\nb = 1\n[['a']]\nb = 2\n", 0),
        ("[a.b]\nc = 1\n[a]\nd = 2\n", 0),
    ],
)
def test_sound_text(text, count):
    assert len(sections_of(text)) == count
    assert tables_in(text) == tables_in(text) == tomllib.loads(text)


@pytest.mark.parametrize("text", ["[a]\n[a]", "a = []\n[[a]]", "[[a]]\n[a]", "[[a]]\n[[a]]\nb ="])
def test_unsound_text(text):
    with pytest.raises(tomllib.TOMLDecodeError):
        tables_in(text)
