"""The earlier commit that speeds are compared with."""

import subprocess
import sys
from pathlib import Path

#: The last commit that read no ability text, and whose co-pilot played only a few simple tactics.
BASELINE = "70e9ab4"
ROOT = Path(__file__).parents[2]


def unpack_baseline(folder):
    command = ["git", "-C", ROOT, "archive", BASELINE, "tacship", "encounters"]
    archive = subprocess.run(command, capture_output=True, check=False)
    if archive.returncode:
        sys.exit(f"This part needs a git clone that holds commit {BASELINE}")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
