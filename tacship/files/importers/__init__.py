"""Reading other programs' files, and pasted stat blocks, into entries for the library."""

from tacship.files.importers.describing import describe, gaps
from tacship.files.importers.entry import Imported
from tacship.files.importers.recognising import read_file, read_pasted
from tacship.files.importers.storing import store

__all__ = ["Imported", "describe", "gaps", "read_file", "read_pasted", "store"]
