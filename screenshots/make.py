"""Remake the pictures of the terminal from the real app: python -m screenshots.make

It needs the `dev` extra and the DejaVu Sans Mono font.
"""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

import resvg_py

from tacship.ui.widgets import flash
from tests.ui.driver import running

INITIATIVE = "vdread⏎i22⏎16⏎14⏎10⏎21⏎"
OPENING = INITIATIVE + "2⏎26⏎2nt428⏎3⏎nm2⏎2n9⏎"
FIRST_ROUND = OPENING + "134 35⏎nv⏎x⏎2nmgen⏎R17⏎n37⏎2+*16⏎n:event 1 fire⏎<escape>"
NEW_ENCOUNTER = "b⏎Toll Gate⏎Kestrel⏎Ash, Bo, Cy, Di⏎3⏎exp⏎asalv⏎apick⏎+<down>"
SHOTS = {
    "fight": ("cinder-rock", (140, 42), FIRST_ROUND + "earea dread 21 10"),
    "small": ("cinder-rock", (80, 24), OPENING + "134 35"),
    "light": ("cinder-rock", (140, 42), OPENING + "134 35⏎ndus 70 crit⏎xgen⏎n<ctrl+t>mgen"),
    "players": ("cinder-rock", (140, 42), FIRST_ROUND + "p"),
    "boarding": ("knives-in-the-hold", (140, 42), ":init gudrun 40⏎nmgalley⏎efrag at K5"),
    "builder": (None, (120, 34), NEW_ENCOUNTER),
    "form": (None, (120, 34), NEW_ENCOUNTER + "kkkkk⏎<tab><tab>op<tab><tab>42<tab>19<tab>"),
    "narrative": ("the-gulpers-wake", (140, 42), "1⏎"),
    "void": ("ember-wake", (140, 42), "i20⏎18⏎16⏎14⏎12⏎11⏎9⏎5⏎t15⏎9⏎nm<right><right><up>"),
    "guide": ("cinder-rock", (80, 24), f"G{INITIATIVE}234⏎n428"),
    "home": (None, (120, 34), "j"),
}


async def shoot(encounter, size, keys, path):
    async with running(encounter, size) as gm:
        await gm.type(keys)
        # What has just been hit is highlighted for a moment.
        await asyncio.sleep(flash.SECONDS + 0.2)
        svg = gm.app.export_screenshot()
    # The font rules point at a web server. The installed font serves instead.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code", "DejaVu Sans Mono").replace("arial", "DejaVu Sans")
    path.write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg)))


def main():
    for name in sys.argv[1:] or SHOTS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TACSHIP_HOME"] = folder
            asyncio.run(shoot(*SHOTS[name], Path(__file__).with_name(f"{name}.png")))


if __name__ == "__main__":
    main()
