"""A command being carried out under the tactical rules."""

from tacship.core.effects import Effect, Ending
from tacship.core.language.words import Words
from tacship.core.names import counted
from tacship.core.play import Play
from tacship.core.secrets import GM_ONLY, veil
from tacship.core.state import PARTY
from tacship.rules.tactical.conditions import conditions
from tacship.rules.tactical.position import STICK_TO_COVER, known_to_party
from tacship.rules.tactical.state import Battle, Unit
from tacship.rules.tactical.stats import Stat, on_file, plain, title, with_number


def contact_name(unit: Unit) -> str:
    """What the crew calls it."""
    unknown = unit.kind == "npc" and unit.side != PARTY and not unit.scanned
    return f"Contact {unit.contact}" if unknown else unit.name


class BattlePlay(Play[Battle, Unit]):
    #: How many actions are under way, one inside another.
    depth = 0

    def read_who(self, words: Words) -> str:
        return self.fight.us if words.keyword("us") else super().read_who(words)

    def called(self, who: str) -> str:
        if not known_to_party(self.fight, self[who]):
            return self[who].name + GM_ONLY
        self._number_contact(self[who])
        return veil(self[who].name, contact_name(self[who]))

    def if_ours(self, who: str, text: str, otherwise: str = "") -> str:
        """Words that the players see only when they are about their own side."""
        return text if self[who].side == PARTY else veil(text, otherwise)

    def settle(self) -> None:
        for unit in self.everyone():
            self._number_contact(unit)
            if unit.effects:
                self._check_cover(unit)

    def _number_contact(self, unit: Unit) -> None:
        new = unit.kind == "npc" and unit.side != PARTY and not unit.contact
        if new and known_to_party(self.fight, unit):
            self.update(contacts=self.fight.contacts + 1)
            self.change(unit.id, contact=self.fight.contacts)

    def _check_cover(self, ship: Unit) -> None:
        def lost(effect: Effect) -> bool:
            shelter = self.fight.combatants.get(effect.detail.partition(" ")[2])
            adrift = ship.kind == "npc" and "inoperable" in conditions(self.fight, ship)
            return adrift or shelter is None or shelter.zone != ship.zone

        if self.detach(ship.id, lambda effect: effect.name == STICK_TO_COVER and lost(effect)):
            self.log(f"{self.called(ship.id)} has left its cover", "dim")

    def remove(self, who: str) -> None:
        """Take it off the roster. Its place in the order stays, for the effects that it made."""
        others = {key: unit for key, unit in self.fight.combatants.items() if key != who}
        self.update(combatants=others, retired=(*self.fight.retired, who))

    def known(self, stat: Stat, otherwise: str = "") -> int:
        """A statistic's total. One that is not on file is asked for, and then kept."""
        if stat.total is not None:
            return stat.total
        owner = self[stat.owner]
        base = on_file(owner.sheet, stat.field)
        if base is None:
            remedy = f"{otherwise}set {owner.id} {stat.field.replace('-', '_')} N"
            base = self.fact(f"{owner.name}'s {title(stat.field)}", remedy)
            self.change(owner.id, sheet=with_number(owner.sheet, stat.field, base))
        return base + stat.bonus

    def number(self, who: str, field: str) -> int:
        return self.known(plain(self[who], field))

    def after_rounds(self, rounds: int, creator: str | None = None) -> Ending:
        """Rounds count down as the creator's turn starts.

        For one who takes no turns, the turn in which the effect began stands in.
        """
        maker = self.fight.combatants.get(creator or "")
        if maker is not None and takes_turns(maker):
            return Ending(who=maker.id, left=rounds)
        if self.fight.underway:
            return Ending(who=self.fight.order.active, left=rounds)
        return Ending(edge="end", left=rounds)


def takes_turns(unit: Unit) -> bool:
    """Say whether it rolls initiative. The party's ship does not."""
    if unit.kind == "hazard":
        return unit.sheet.complex and not unit.sheet.dormant
    return unit.kind in ("npc", "crew", "creature")


def duration(fight: Battle, ends: Ending | None) -> str:
    if ends is None:
        return ""
    if ends.edge == "end" and ends.who:
        return "this turn" if (ends.who, ends.left) == (fight.order.active, 1) else "a turn"
    return counted(ends.left, "round")
