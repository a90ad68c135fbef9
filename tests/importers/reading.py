"""The sample files, which are all invented."""

import json
from pathlib import Path

from tacship.importers import read_pasted

SAMPLES = Path(__file__).parent / "samples"
NAMES = sorted(path.name for path in SAMPLES.iterdir())
#: Files in the shapes of real sources, each of which is easy to misread.
MISREAD = Path(__file__).parent / "misread"


def text_of(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def data_of(name):
    return json.loads(text_of(name))


def only(source):
    """The one entry in some text or JSON data."""
    (entry,) = read_pasted(source if isinstance(source, str) else json.dumps(source))
    return entry


def named(actions):
    return {action["name"]: action for action in actions}


def picked(fields, keys):
    return [fields.get(key) for key in keys.split()]


def flags_of(entry):
    """Every flag of an entry and of its abilities, as one text."""
    own = (f"{name}: {flag}" for name, each in entry.abilities.items() for flag in each.flags)
    return " | ".join([*entry.flags, *own])
