"""The GM commands for what stands in front of Hit Points: `shields` and `temp`."""

from typing import Any, TypeVar

from tacship.core.commands.play import Play
from tacship.core.commands.stat_blocks import S
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import Words
from tacship.core.gm_commands.amounts import read_amount, read_target, read_target_or_us
from tacship.core.gm_commands.set_fields import HP_POOL, log_change, read_pool, require
from tacship.core.gm_commands.standard import GmCommands
from tacship.kits.shields import ShieldedCombatant, ShieldedPlay, restore_shields
from tacship.kits.temporary_hp import give_temp_hp, remove_temp_hp

P = TypeVar("P", bound=Play[Any, Any])
U = TypeVar("U", bound=ShieldedCombatant)
POOLS = HP_POOL | {"sp": {"+": "shields"}}


class PoolCommands(GmCommands[P, U, S]):
    def verbs(self) -> list[Verb[P]]:
        temporary = "Give temporary Hit Points, or take them away with 0."
        return [
            *super().verbs(),
            Verb("temp", "WHO AMOUNT [rounds N]", temporary, self.temp),
            Verb("shields", "[SHIP] AMOUNT", "Restore Shield Points.", self.shields, "s"),
        ]

    def temp(self, play: P, words: Words) -> None:
        target = read_target(play, words, "target", self.can_be_hurt, ("rounds",))
        amount = read_amount(play, words, "Temporary HP")
        ends = play.after_rounds(words.number("rounds", 1)) if words.option("rounds") else None
        if amount:
            give_temp_hp(play, target, amount, ends)
        else:
            remove_temp_hp(play, target)

    def shields(self, play: P, words: Words) -> None:
        ship = read_target_or_us(play, words, lambda unit: unit.is_ship)
        self.raise_shields(play, ship, read_amount(play, words, "Shields"))

    def raise_shields(self, play: P, ship: str, amount: int, /) -> None:
        restore_shields(play, ship, amount)


def set_sp(play: ShieldedPlay, words: Words, unit: ShieldedCombatant) -> None:
    require(unit.is_ship, unit, "shields")
    play.change(unit.id, sp=read_pool(words, unit, "sp"))
    log_change(play, unit, f"SP {play[unit.id].sp}", private=True)
