"""Giving a foe the elite or weak adjustment, in a file or with `set`."""

from collections.abc import Iterator
from typing import cast

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.stat_blocks import replace_sheet
from tacship.core.commands.words import Words
from tacship.core.errors import Mistake
from tacship.core.secrets import GM_ONLY
from tacship.kits.sf2e.creatures import Sf2eCombatant, Sf2eStatBlock
from tacship.kits.sf2e.elite_weak import MODIFIER


def adjustment_mistakes(sheet: Sf2eStatBlock) -> Iterator[Mistake]:
    if sheet.adjustment != "none" and sheet.hp is not None and sheet.level is None:
        yield Mistake(("adjustment",), "adjustment: give it a level, which its Hit Points go by")


def set_adjustment(play: AnyPlay, words: Words, unit: Sf2eCombatant) -> None:
    """Carry out `set WHO adjustment elite|weak|none`. The damage that it has taken stays."""
    adjustment = words.one_of("adjustment", MODIFIER)
    words.finish()
    if adjustment != "none" and unit.sheet.hp is not None:
        play.number(unit.id, "level")
    sheet = cast(Sf2eStatBlock, play[unit.id].sheet).revised(adjustment=adjustment)
    replace_sheet(play, unit.id, sheet)
    now = play[unit.id]
    changes = ["no adjustment" if adjustment == "none" else adjustment]
    if sheet.level is not None:
        changes.append(f"level {sheet.adjusted_level}")
    if now.max_hp is not None:
        changes.append(f"{now.pool_name} {now.hp}/{now.max_hp}")
    play.log(f"{GM_ONLY}{unit.name}: {', '.join(changes)}")
