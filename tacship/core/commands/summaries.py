"""An action's summary, as a player reads it."""

import re

#: What the GM types is in backticks. These match the brackets, or the sentence, around that.
_ASIDE = re.compile(r" ?\([^()`]*`[^()]*\)")
_SENTENCE_END = re.compile(r"(?<=\.) ")


def without_commands(summary: str) -> str:
    """Leave out each bracket and sentence that tells the GM what to type."""
    if "`" not in summary:
        return summary
    sentences = _SENTENCE_END.split(_ASIDE.sub("", summary))
    return " ".join(each for each in sentences if "`" not in each)
