"""PlayersFight: snapshots and previews, worked out from the players' row and nothing else."""

from functools import cached_property

from tacship.core.commands.player_options import Choices, PlayerOption
from tacship.core.errors import Refusal
from tacship.core.views import models
from tacship.files.saves.players_row import Broadcast
from tacship.session.players import offers, previews, view_json
from tacship.session.players.proposal import Proposal
from tacship.session.players.snapshot import (
    Action,
    Character,
    Clock,
    Goal,
    Me,
    Preview,
    Snapshot,
    Span,
)

STALE = "The fight has moved on. Choose again"


class PlayersFight:
    """One state of the row. Make one each time that the row changes, and ask it for every seat."""

    def __init__(self, broadcast: Broadcast) -> None:
        self._view, self._log, self.rules, self.fight, self.step = broadcast
        self._players = self.rules.players()
        self._options: dict[str, dict[str, PlayerOption]] = {}
        self._actions: dict[str, list[Action]] = {}
        self._snapshots: dict[str | None, Snapshot] = {}

    @cached_property
    def characters(self) -> dict[str, Character]:
        roles = {row.who: row.role for row in self._view.roster}
        return {
            unit.id: Character(id=unit.id, name=unit.name, role=roles.get(unit.id, ""))
            for unit in self._players.characters(self.fight)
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
        try:
            option, choices = self.checked(proposal)
        except Refusal as refusal:
            return previews.refused(str(refusal))
        return previews.preview_of(self.rules, option, proposal, choices)

    def checked(self, proposal: Proposal) -> tuple[PlayerOption, Choices]:
        """Return a proposal's option and its choices, or refuse one that was not offered."""
        if proposal.step != self.step or proposal.seat not in self.characters:
            raise Refusal(STALE)
        option = self._options_of(proposal.seat).get(proposal.key)
        if option is None:
            raise Refusal(offers.CANNOT)
        return option, offers.checked_choices(option, proposal)

    @cached_property
    def player_on_turn(self) -> str | None:
        return self._players.player_on_turn(self.fight)

    def actions(self, seat: str) -> list[Action]:
        if seat not in self._actions:
            self._actions[seat] = list(map(offers.action_of, self._options_of(seat).values()))
        return self._actions[seat]

    def _options_of(self, seat: str) -> dict[str, PlayerOption]:
        if seat not in self._options:
            is_over = self.fight.outcome or self.fight[seat].out
            options = () if is_over else self._players.options(self.fight, seat)
            self._options[seat] = {option.key: option for option in options if option.is_listed}
            for option in self._options[seat].values():
                option.read_log(self._log)
        return self._options[seat]

    def _for_seat(self, seat: str | None) -> Snapshot:
        snapshot = self._shared.copy()
        stage = self._players.maps(self.fight, seat) if seat else self._view.stage
        snapshot["maps"] = [view_json.drawn_map(p) for p in stage if not isinstance(p, models.Card)]
        snapshot["me"] = self._me(seat) if seat else None
        if actor := seat or self.player_on_turn:
            snapshot["actor"], snapshot["actions"] = self.fight[actor].name, self.actions(actor)
        return snapshot

    def _me(self, seat: str) -> Me:
        sheet = self._players.sheet(self.fight, seat)
        return Me(
            id=seat,
            name=self.fight[seat].name,
            my_turn=self._players.may_act(self.fight, seat),
            when=self._players.when(self.fight, seat),
            left=list(self._players.left(self.fight, seat)),
            sheet=view_json.card(sheet.title, sheet.tone, sheet.lines),
            details=view_json.card("", "", sheet.details)["lines"],
        )

    @cached_property
    def _shared(self) -> Snapshot:
        view = self._view
        cards = [panel for panel in view.stage if isinstance(panel, models.Card)]
        ship = view.card or next((card for card in cards if card.who == self.fight.us), None)
        cards = [card for card in cards if card is not ship]
        ship = self._players.ship_card(self.fight, ship) if ship else None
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
            cards=[view_json.card(c.title, c.tone, c.lines) for c in cards],
            maps=[],
            clocks=[Clock(name=c.name, value=c.value, size=c.size) for c in view.clocks],
            goals=[Goal(name=g.name, result=g.result, met=g.met) for g in view.goals],
            read_aloud=next((line.gm for line in self._log[::-1] if line.tone == "aloud"), ""),
            log=[Span(text=line.gm, tone=line.tone) for line in self._log],
            actor="",
            actions=[],
        )
