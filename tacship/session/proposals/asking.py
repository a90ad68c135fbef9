"""The questions of one command that are put to the players, and the answers gathered so far."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from random import Random

from tacship.core.commands.answers import BY, ROLL, ForPlayers, Question
from tacship.core.runner import Result
from tacship.session.proposals import own_rolls
from tacship.session.proposals.looking_ahead import rolls_after
from tacship.session.proposals.question import PlayerQuestion
from tacship.session.rerolling import first_key
from tacship.session.session import Session

_NO = "No"
#: The totals that are taken where no dice fix them.
_ANY_TOTAL = {"roll": (-20, 99), "amount": (0, 999)}

#: The seat of each character whose player has one, by the character's real id.
Seats = Mapping[str, str]


@dataclass
class _Put:
    """One question, put to everyone who may answer it. The first answer stands."""

    wording: ForPlayers
    sent: list[PlayerQuestion]
    #: As the rules read it.
    reply: str | None = None


class Asking:
    def __init__(self, session: Session, new_id: Callable[[], str]) -> None:
        self._session, self._new_id = session, new_id
        #: By the question's key. An offer to several has a part for each of them.
        self._put: dict[str, list[_Put]] = {}
        self._later: list[Question] = []
        self._followed: tuple[Result | None, Seats] = (None, {})
        self._seats: Seats = {}

    def follow(self, line: str, replies: Mapping[str, str], result: Result, seats: Seats) -> None:
        """Put the question that a run has stopped at, and those that are sure to come after."""
        if result is self._followed[0] and seats == self._followed[1]:
            return
        self._followed, question = (result, seats), result.question
        if question is None or not seats:
            self._put, self._later = {}, []
            return
        later = rolls_after(self._session, line, replies, question)
        if later is None:
            # Such as an offer of a reroll, which must not take the others' saves off their phones.
            past = {first_key(key) for key in (*replies, question.key)}
            later = [each for each in self._later if each.key not in past]
        self._later, self._seats = later, seats
        told = [each.players for each in result.lines if each.players]
        self._put = {
            first_key(each.key): self._parts(each, told, seats) for each in (question, *later)
        }

    def _parts(self, question: Question, told: list[str], seats: Seats) -> list[_Put]:
        earlier, parts = self._put.get(first_key(question.key), []), []
        # What the command is, for a roll that several make. For any other, what has led to it.
        lead = told[:1] if question.batch and question.kind == "roll" else told[-1:]
        for wording in question.players:
            seated = [seats[who] for who in wording.who if who in seats]
            if not (wording.wording and seated):
                continue
            same = (
                part
                for part in earlier
                if part.wording == wording
                and (part.reply is not None or [each.seat for each in part.sent] == seated)
            )
            part = next(same, None)
            if part is None:
                sent = [_for_device(wording, self._new_id(), seat, lead) for seat in seated]
                part = _Put(wording, sent)
            parts.append(part)
        return parts

    def _all_parts(self) -> Iterator[_Put]:
        return (part for parts in self._put.values() for part in parts)

    @property
    def open(self) -> list[PlayerQuestion]:
        return [each for part in self._all_parts() if part.reply is None for each in part.sent]

    @property
    def answered(self) -> dict[str, bool]:
        """Each seat that has been asked, and whether it has answered all that it was."""
        waiting = {each.seat for each in self.open}
        asked = (each.seat for part in self._all_parts() for each in part.sent)
        return {seat: seat not in waiting for seat in asked}

    def is_with_players(self, question: Question) -> bool:
        return any(part.reply is None for part in self._put.get(first_key(question.key), ()))

    def gather(self, seat: str, question_id: str, reply: str) -> str:
        """Keep a device's answer until its question is reached. A late one does nothing.

        If it is a roll whose number is now known, return the words that tell its player so.
        """
        for key, parts in self._put.items():
            for part in parts:
                for sent in part.sent if part.reply is None else ():
                    if (sent.id, sent.seat) == (question_id, seat) and sent.takes(reply):
                        part.reply, words = self._read(key, part.wording, reply)
                        if part.reply == ROLL and part.wording.names_roller:
                            part.reply = f"{ROLL} {BY} {self._character_in(seat)}"
                        return words
        return ""

    def _character_in(self, seat: str) -> str:
        return next(who for who, each in self._seats.items() if each == seat)

    def _read(self, key: str, wording: ForPlayers, reply: str) -> tuple[str, str]:
        """Return a device's reply as the rules read it, and any words for a roll."""
        reply = _for_rules(wording, reply)
        if wording.kind in ("offer", "choice"):
            return reply, ""
        if reply != ROLL:
            return reply, own_rolls.of_reply(wording, reply)
        if any(first_key(each.key) == key for each in self._later):
            # Its player should not have to wait for everyone who is asked before them.
            session, repeat = self._session, key.rpartition("#")[2]
            which = f"{session.broadcast().step}:{wording.wording}:{repeat}"
            chance = Random(f"{session.fight.seed}:{which}")
            return own_rolls.roll_ahead(wording, chance)
        return reply, ""

    def take(self, question: Question) -> str | None:
        """Return the players' reply, if they have given it. If it is asked again, so are they."""
        parts = self._put.get(first_key(question.key), [])
        reply = next((part.reply for part in parts if part.reply not in (None, "n")), None)
        declined = sum(len(part.wording.choices) for part in parts if part.reply == "n")
        if reply is None and declined and declined == parts[0].wording.among:
            reply = "n"
        if reply is not None:
            del self._put[first_key(question.key)]
            self._followed = (None, {})
        return reply


def _for_device(wording: ForPlayers, id_: str, seat: str, lead: Iterable[str]) -> PlayerQuestion:
    kind, labels = wording.kind, tuple(label for label, _ in wording.choices)
    if kind == "offer":
        kind, labels = ("offer", ()) if len(labels) == 1 else ("choice", (*labels, _NO))
    low, high = wording.bounds or _ANY_TOTAL.get(kind, (0, 0))
    return PlayerQuestion(
        id=id_,
        seat=seat,
        prompt=wording.wording,
        kind=kind,
        hint=" · ".join(filter(None, (*lead, wording.hint))),
        choices=labels,
        notes=wording.notes,
        dice=wording.dice,
        modifier=wording.modifier,
        low=low,
        high=high,
    )


def _for_rules(wording: ForPlayers, reply: str) -> str:
    if wording.kind in ("roll", "amount"):
        return reply or ROLL
    if wording.kind == "offer" and reply == "y":
        return wording.choices[0][1]
    return dict(wording.choices).get(reply, "n")
