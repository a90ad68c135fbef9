import subprocess
import sys

CODE = """
import sys
from tacship.cli.quick_start import skip_unneeded_work
skip_unneeded_work(has_screen=True)
import tacship.cli.play
assert "zipfile" not in sys.modules, "importlib.metadata was loaded"
from importlib.metadata import entry_points, version
assert version("pydantic") and entry_points(group="console_scripts", name="pytest")
"""


def test_launch_reads_no_package_metadata_until_it_is_asked_for():
    done = subprocess.run([sys.executable, "-c", CODE], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
