"""The one reader of ability text: for ships, hazards and creatures, imported or homebrew.

`read_ability` and `read_riders` turn text into the keys of an action, as a homebrew file has them.
`plain_words` goes the other way. Import this package only where it is needed, never at launch.
"""

from tacship.kits.sf2e.ability_text.later import with_later_part
from tacship.kits.sf2e.ability_text.markup import without_markup
from tacship.kits.sf2e.ability_text.reader import read_ability, read_riders
from tacship.kits.sf2e.ability_text.reading import MOST_CHARACTERS, Context, Reading, Span
from tacship.kits.sf2e.ability_text.repeats import read_remembering
from tacship.kits.sf2e.ability_text.wording import plain_words

__all__ = [
    "MOST_CHARACTERS",
    "Context",
    "Reading",
    "Span",
    "plain_words",
    "read_ability",
    "read_remembering",
    "read_riders",
    "with_later_part",
    "without_markup",
]
