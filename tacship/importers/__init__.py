"""Reading other programs' files, and pasted stat blocks, into entries for the library."""

from tacship.importers.entry import AbilitySource, Imported
from tacship.importers.formats import read_file, read_pasted
from tacship.importers.storing import store
from tacship.importers.summary import describe, gaps

__all__ = ["AbilitySource", "Imported", "describe", "gaps", "read_file", "read_pasted", "store"]
