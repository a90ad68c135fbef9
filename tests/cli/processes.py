"""Running tacship as a process of its own, where the system can really refuse it things."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

TACSHIP = [sys.executable, "-m", "tacship"]


def bound_by_permissions():
    """What to put before a command so that a read-only folder stops it, even under root."""
    if sys.platform == "win32":
        pytest.skip("a folder's mode means nothing on Windows")
    if os.geteuid():
        return []
    prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    if not shutil.which(prefix[0]) or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("root writes anywhere, and cannot give that up here")
    return prefix


@contextmanager
def read_only(folder: Path):
    folder.chmod(0o555)
    try:
        yield
    finally:
        folder.chmod(0o755)
