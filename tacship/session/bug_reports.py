"""Writing a bug report when a command raises an unexpected exception."""

import sys
import time
import traceback

from tacship import __version__
from tacship.core.models import printable
from tacship.files.folders import data_folder


def report_bug(error: Exception, doing: str, *, keep: bool = True) -> str:
    """Write a report that the GM can send, and return what to tell them."""
    told = f"tacship hit a bug ({type(error).__name__}), and the fight is as it was"
    if not keep:
        return told
    path = data_folder("reports") / time.strftime("%Y-%m-%d.txt")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as file:
            print(f"{time.ctime()}: {doing}", file=file)
            print(f"tacship {__version__}, Python {sys.version} on {sys.platform}", file=file)
            print("".join(traceback.format_exception(error)), file=file)
    except OSError:
        return told
    return f"{told}. Please send us {printable(str(path))}"
