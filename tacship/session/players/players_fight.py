"""PlayersFight: snapshots and previews, worked out from the players' row and nothing else."""

from functools import cached_property

from tacship.core.commands.options import Pick
from tacship.core.errors import Refusal
from tacship.core.views import models
from tacship.files.saves.players_row import Broadcast
from tacship.session.players import offers, view_json
from tacship.session.players.proposal import Proposal
from tacship.session.players.snapshot import Character, Clock, Goal, Me, Preview, Snapshot, Span

STALE = "The fight has moved on. Choose again"


class PlayersFight:
    """One state of the row. Make one each time that the row changes, and ask it for every seat."""

    def __init__(self, broadcast: Broadcast) -> None:
        self._view, self._log, self.rules, self.fight, self.step = broadcast
        self._snapshots: dict[str | None, Snapshot] = {}

    @cached_property
    def characters(self) -> dict[str, Character]:
        roles = {row.who: row.role for row in self._view.roster}
        return {
            unit.id: Character(id=unit.id, name=unit.name, role=roles.get(unit.id, ""))
            for unit in self.rules.players().characters(self.fight)
        }

    def snapshot(self, seat: str | None = None) -> Snapshot:
        """What a seat is sent or, with None, the TV. Snapshots share parts, so change none."""
        if seat not in self.characters:
            seat = None
        if seat not in self._snapshots:
            self._snapshots[seat] = self._for_seat(seat)
        return self._snapshots[seat]

    def preview(self, proposal: Proposal) -> Preview:
        """What a proposal would do, or its refusal. One with no refusal can go to the GM."""
        preview = Preview(refusal="", title="", lines=[], die="", caught=[], map="", squares=[])
        try:
            if proposal.step != self.step or proposal.seat not in self.characters:
                raise Refusal(STALE)
            option = offers.offered(self.rules, self.fight, proposal.seat).get(proposal.key)
            if option is None or option.why_not:
                raise Refusal("That cannot be done now")
            option.validate(Pick(option.who, option.key, proposal.target, proposal.choices))
            preview["title"] = option.name
        except Refusal as refusal:
            preview["refusal"] = str(refusal)
        return preview

    def _for_seat(self, seat: str | None) -> Snapshot:
        view = self.rules.view(self.fight, seat) if seat else self._view
        snapshot = self._shared.copy()
        stage = view.stage
        snapshot["maps"] = [view_json.drawn_map(p) for p in stage if not isinstance(p, models.Card)]
        if seat:
            snapshot["me"] = Me(
                id=seat,
                name=self.fight[seat].name,
                my_turn=view.active == seat,
                when="Your turn" if view.active == seat else "",
                left=[],
                sheet=view_json.card(view.sheet.title, view.sheet.tone, view.sheet.lines),
                details=view_json.card("", "", view.sheet.details)["lines"],
            )
        actor = seat or view.active
        if actor in self.characters:
            options = offers.offered(self.rules, self.fight, actor)
            snapshot["actor"] = self.fight[actor].name
            snapshot["actions"] = [offers.action_of(*each) for each in options.items()]
        return snapshot

    @cached_property
    def _shared(self) -> Snapshot:
        view = self._view
        cards = [panel for panel in view.stage if isinstance(panel, models.Card)]
        ship = view.card or next((card for card in cards if card.who == self.fight.us), None)
        return Snapshot(
            step=self.step,
            title=view.title,
            status=view_json.spans(view.status),
            round=self.fight.round,
            over=self.fight.outcome is not None,
            active=view.active or "",
            characters=list(self.characters.values()),
            order_title=view.roster_title,
            order=[view_json.order_row(row, view.active) for row in view.roster],
            me=None,
            ship=view_json.card(ship.title, ship.tone, ship.lines) if ship else None,
            cards=[view_json.card(c.title, c.tone, c.lines) for c in cards if c is not ship],
            maps=[],
            clocks=[Clock(name=c.name, value=c.value, size=c.size) for c in view.clocks],
            goals=[Goal(name=g.name, result=g.result, met=g.met) for g in view.goals],
            read_aloud=next((line.gm for line in self._log[::-1] if line.tone == "aloud"), ""),
            log=[Span(text=line.gm, tone=line.tone) for line in self._log],
            actor="",
            actions=[],
        )
