"""The narrative `Play`: hits, repairs, successes against an enemy and taking a ship out."""

from tacship.core.commands.play import Play
from tacship.core.names import counted
from tacship.core.secrets import redact
from tacship.core.state.effects import Effect, with_effect
from tacship.rules.narrative.content.actions import Mark
from tacship.rules.narrative.mechanics.statistics import threshold
from tacship.rules.narrative.state.fight import NarrativeFight, Unit, mark_of

PLATING = "ablative-plating"


def as_cause(effect: Effect) -> str:
    """An effect's name, for the log line of a hit that it causes."""
    return redact(effect.name, "something unseen") if effect.secret_of else effect.name


class NarrativePlay(Play[NarrativeFight, Unit]):
    def settle(self) -> None:
        super().settle()
        # Until an enemy has its tactic, its threshold for the round is not yet known.
        for foe in self.fight.foes():
            if foe.successes and (foe.tactic or self.fight.crew_has_begun):
                self.convert_successes(foe.id)
        for unit in self.everyone():
            if unit.hp == 0 and not unit.out:
                self.take_out(unit.id, "disabled")
        for ship in self.fight.our_ships():
            if holds := self.detach(ship.id, self._holder_is_gone):
                self.log(f"{holds[0].log_prefix}{self.called(ship.id)} is free", "good")

    def _holder_is_gone(self, effect: Effect) -> bool:
        holders = (foe.id for foe in self.fight.foes())
        return mark_of(effect) == "held" and effect.vs is not None and effect.vs not in holders

    def take_out(self, who: str, reason: str = "") -> None:
        super().take_out(who, reason or ("destroyed" if self[who].is_foe else "disabled"))
        self.change(who, successes=0, effects=(), pending=())

    def bring_back(self, who: str) -> None:
        super().bring_back(who)
        if self[who].hp == 0:
            self.change(who, hp=1)

    def spend(self, ship: str, key: str) -> None:
        self.change(ship, spent=(*self[ship].spent, key))

    def unmark(self, who: str, mark: Mark) -> list[Effect]:
        """Remove a combatant's effects that have this mark, and return them."""
        return self.detach(who, lambda effect: mark_of(effect) == mark)

    def postpone(self, who: str, effect: Effect) -> None:
        """Give an effect that begins with the next round."""
        self.change(who, pending=with_effect(self[who].pending, effect))

    def score(self, foe: str, successes: int) -> None:
        if self[foe].out:
            return
        pool = self[foe].successes + successes
        self.change(foe, successes=pool)
        progress = self.if_ours(foe, f" ({pool}/{threshold(self[foe])})")
        scored = "1 success" if successes == 1 else f"{successes} successes"
        self.log(f"{scored} against {self.called(foe)}{progress}", "good")

    def convert_successes(self, foe: str) -> None:
        """Deal a hit for each full threshold of successes, and keep the remainder."""
        hits, left = divmod(self[foe].successes, threshold(self[foe]))
        if hits:
            self.change(foe, successes=left)
            self.hit(foe, hits)

    def hit(self, who: str, hits: int, cause: str = "") -> None:
        if hits and self[who].has_ready(PLATING):
            self.spend(who, PLATING)
            self.log(f"{self.called(who)}: Ablative Plating takes the first hit", "good")
            hits -= 1
        ship = self[who]
        if not hits or ship.out:
            return
        left = max((ship.hp or 0) - hits, 0)
        self.change(who, hp=left, hits_this_round=ship.hits_this_round + hits)
        why = f" from {cause}" if cause else ""
        change = self.if_ours(who, f": HP {ship.hp} → {left}")
        self.log(f"{self.called(who)} takes {counted(hits, 'hit')}{why}{change}", "danger")
        if not left:
            self.take_out(who, "disabled")
        for exposure in self.unmark(who, "exposed"):
            self.hit(who, exposure.value or 1, as_cause(exposure))

    def repair(self, who: str, amount: int) -> None:
        before = self[who].hp or 0
        after = min(before + amount, self[who].sheet.hp or before)
        self.change(who, hp=after)
        change = self.if_ours(who, f": HP {before} → {after}")
        news = f"is repaired{change}" if after > before else "has no damage to repair"
        self.log(f"{self.called(who)} {news}", "good" if after > before else "dim")
        if after and not before:
            self.bring_back(who)
