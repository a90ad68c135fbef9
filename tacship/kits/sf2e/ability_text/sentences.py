"""Reading one sentence, clause by clause: who it is about, on what result, and for how long."""

import re
from contextlib import suppress
from dataclasses import replace

from tacship.kits.sf2e.ability_text import (
    certainty,
    durations,
    malfunctions,
    modifiers,
    places,
    qualifiers,
    rolls,
    subjects,
    values,
)
from tacship.kits.sf2e.ability_text.clauses import PLACES, RESULTS, VERBS, Clause, clauses, parse
from tacship.kits.sf2e.ability_text.findings import (
    FAILING,
    Gate,
    NotUnderstood,
    Sentence,
    Who,
)
from tacship.kits.sf2e.ability_text.provisos import Proviso
from tacship.kits.sf2e.ability_text.results import READERS, Said
from tacship.kits.sf2e.ability_text.tokens import Token

_NARROWING = (
    "helming",
    "that",
    "who",
    "which",
    "with",
    "without",
    "in",
    "on",
    "wearing",
    "holding",
    "immune",
)
_SUBJECTS = ("who", "self", "pronoun", "stations")
_STARTS_A_NOUN = ("the", "a", "an", "any", "each", "all", "one", "its", "their", "who", "which")
_ONLY_WITH_A_GATE = ("share", "new dice", "new distance", "new amount")
#: These name their own victim.
_ON_THE_TARGET = ("flip", "strike", "approach", "increase")
_AGAINST_OWNER = re.compile(
    r"(?:to|against) (?!.{0,40}\b(?:other than|except|but|besides|all(?:y|ies) of) )"
    r"(.{1,60}?)(?:'s (?:attacks|strikes))?"
)
_ITS_STRIKES = ("its attacks", "its strikes")
_AS = re.compile(r"as (?!are|is|do|well|soon)")
#: These say which way something moves, where the rules would let the GM choose.
_WAYS = ("random", "randomly", "upward", "upwards")
_LONGEST_ASIDE, _LONGEST_LIST = 4, 6


class SentenceReader(Sentence):
    def read(self, tokens: list[Token], proviso: Proviso | None = None) -> None:
        findings = self.findings
        findings.sentence += 1
        self.has_save = any(token.kind == "save" for token in tokens)
        if proviso and proviso.about and proviso.about.kind == "who" and not findings.victims:
            findings.subject = findings.place["mentioned"] = Who()
        elif proviso and proviso.about and proviso.about.kind == "who":
            findings.subject = subjects.of_a_proviso(findings, proviso.about)
        every = clauses(tokens)
        hangs, outside = False, self.gate
        for at, clause in enumerate(every):
            after = every[at + 1] if at + 1 < len(every) else None
            if ";" in clause.joiners and not clause.in_brackets:
                self.gate, hangs, self.proviso = self.label, False, ""
            if proviso and clause.tokens[0].start >= proviso.starts_at:
                self.proviso, proviso = proviso.words, None
            if {"(", ";", "or"}.intersection(clause.joiners):
                self.degree_follows = certainty.ends_with_degree(every[at : at + _LONGEST_ASIDE])
                self.aside_from = len(self.results)
            if clause.joiners == [",", "and"] and clause.tokens[0].kind in _SUBJECTS:
                self.statement_from = len(self.results)
            sets_scene = after is not None and certainty.is_circumstance(clause, after)
            is_choice = after is not None and certainty.opens_choice(every[at : at + _LONGEST_LIST])
            self.just_failed = hangs or sets_scene or is_choice or not self._try(clause, after)
            if not clause.in_brackets:
                self.lost_damage = self.just_failed and any(map(_is_damage, clause.tokens))
            if self.just_failed:
                self._leave(clause, hangs)
                is_proviso = sets_scene or certainty.governs_the_rest(findings, clause, after)
                hangs = hangs or bool(is_proviso and not clause.in_brackets)
            if not clause.in_brackets:
                outside = self.gate
            elif not (after and after.in_brackets):
                self.gate = outside
        rolls.claim_damage(self)
        findings.after_proviso = hangs and not certainty.only_denies(tokens)
        findings.last_gate = self.gate

    def _try(self, clause: Clause, after: Clause | None) -> bool:
        """Read a clause. If it is not understood, leave everything as it was before it."""
        findings = self.findings
        before = (findings.main, findings.strike, findings.latest, findings.victims, self.roll)
        place, keys = dict(findings.place), dict(findings.keys)
        counts = len(findings.results), len(findings.unread), len(self.results)
        own = self.gate, self.awaits_or, self.subject, self.proviso
        try:
            self._read(clause, after)
        except NotUnderstood:
            findings.main, findings.strike, findings.latest, findings.victims, self.roll = before
            findings.place, findings.keys = place, keys
            self.gate, self.awaits_or, self.subject, self.proviso = own
            del findings.results[counts[0] :], findings.unread[counts[1] :]
            del self.results[counts[2] :]
            return False
        return True

    def _leave(self, clause: Clause, hangs: bool) -> None:
        """Leave a clause to the GM, at the degree that it speaks of."""
        findings, tokens = self.findings, clause.tokens
        gate = self.gate
        degree = clause.first("degree")
        if "or" in clause.joiners and all(each.kind in ("check", "save") for each in tokens):
            findings.leave(tokens[0].start, tokens[-1].end, label="It may instead roll a ")
            return
        if clause.joiners == [")"] and tokens[0].kind == "proviso" and self.results and not gate:
            self._doubt_what_came_before(clause)
        findings.unread_save = clause.first("save") or findings.unread_save
        if "or" in clause.joiners and self.awaits_or and self.roll:
            self.gate = gate = Gate(self.roll, FAILING)
        if degree and findings.latest and not hangs:
            gate = Gate(findings.latest, values.degrees(degree))
            if not clause.in_brackets:
                self.gate = gate
        if not hangs and "and" in clause.joiners:
            durations.share_duration(self, clause)
        has_roll = clause.first("check", "strike") or any(each.text == "dc" for each in tokens)
        if clause.first("save") or (has_roll and not clause.in_brackets):
            # Whatever is said next of failing is about this roll.
            findings.latest = self.roll = None
        if tokens[0].text == "to" and clause.first("who") and self.was_dealing:
            findings.doubt("it affects more than one kind of target, and only the first is played")
        is_more_victims = tokens[0].kind == "who" and not clause.first(*RESULTS, "proviso", "term")
        is_lost = clause.first(*PLACES) and (is_more_victims or not findings.has_begun)
        if is_lost and (hangs or not places.read_area_alone(self, clause)):
            findings.place["unread"] = True
        if tokens[0].kind in ("self", "who"):
            findings.subject = Who("self") if tokens[0].kind == "self" else Who()
        if not clause.in_brackets:
            self._keep_subject(clause)
        self.last_failed = self.last_failed or not clause.in_brackets
        self.awaits_or = self.awaits_or and clause.in_brackets
        start = tokens[0].start
        is_apart = findings.unread and findings.results and findings.results[-1].gate != gate
        if self.is_about_others and tokens[0].kind in VERBS and is_apart:
            # The note has to say whom it is about.
            start = findings.unread[-1].start
        findings.leave(start, tokens[-1].end, gate)

    def _doubt_what_came_before(self, clause: Clause) -> None:
        """Deal with a proviso that follows a save in brackets, and so comes too late to undo it."""
        findings = self.findings
        if not findings.is_passive:
            findings.doubt("it depends on something that the rules cannot test")
        elif arrival := clause.first("arrival"):
            findings.place["arrival"] = arrival.text
        else:
            findings.by_hand = True

    def _keep_subject(self, clause: Clause) -> None:
        """Settle whom the next clause is about, after one that was not understood."""
        first, *rest = clause.tokens
        if first.kind in (*VERBS, "term", "filler", "degree", "condition", "causes"):
            return
        is_narrowed = bool(rest) and (rest[0].text in _NARROWING or rest[0].kind == "qualifier")
        if first.kind == "who" and qualifiers.is_all_in_area(first, rest):
            with suppress(NotUnderstood):
                self.subject = values.who(first, self.findings)
                return
        is_whole = first.kind == "who" and not values.limits_whom(first) and not is_narrowed
        if first.kind == "self" and not first.text.endswith("'s"):
            self.subject = Who("self")
        elif is_whole and (self.gate or first.text.startswith("the")):
            self.subject = Who(self.gate.roll.on if self.gate else "target")
            if self.findings.is_ship and first.parts["aboard"] and "crew" not in first.text:
                self.subject = Who("crew") if self.subject.on == "target" else self.subject
        elif first.kind == "who" or (first.kind == "word" and first.text in _STARTS_A_NOUN):
            self.subject, self.is_about_others = None, True

    def _read(self, clause: Clause, after: Clause | None) -> None:
        findings = self.findings
        tokens, open_end = durations.without_open_duration(self, clause)
        clause = Clause(clause.joiners, tokens, clause.in_brackets)
        clause.tokens = tokens = modifiers.without_occasion(self, clause)
        if clause.first("proviso", "until") or self._is_stray_aside(clause):
            raise NotUnderstood
        if certainty.is_someones_deed(findings, clause):
            raise NotUnderstood
        parts = parse(tokens)
        result = parts["result"][0] if "result" in parts else None
        if (
            result
            and after
            and certainty.takes_back(after)
            and not (clause.in_brackets or open_end)
        ):
            raise NotUnderstood
        self._join(clause, result)
        trailing = rolls.read_gate(self, clause, result)
        has_roll = bool(clause.first("save", "check")) or bool(result and clause.first("attack"))
        if (
            clause.first("save")
            and clause.in_brackets
            and (self.lost_damage or (self.last_failed and not self.results))
        ):
            # The save belongs to what was not understood.
            raise NotUnderstood
        is_rule = result is not None or has_roll
        who = subjects.read(self, clause, parts) if is_rule else subjects.mention(self, parts)
        places.read_place(self, clause, parts)
        if is_rule and who.on == "target" and not (self.gate or trailing):
            self.gate = certainty.gate_of_hit(self)
        if result is None or (clause.first("save", "attack") or result).start < result.start:
            rolls.read_roll(self, clause, who)
        elif has_roll:
            self._add(result, parts, who, clause)
            rolls.read_roll(self, clause, who)
            result = None
        if result is not None:
            self._add(result, parts, who, clause)
        modifiers.read_others(self, clause, has_result="result" in parts)
        if "then" in clause.joiners and "result" in parts:
            durations.add_the_wait(self)
        if trailing:
            rolls.apply_trailing_gate(self, clause, trailing)
        if open_end:
            durations.leave_open_duration(self, open_end)
        self._leave_free_words(clause, parts)
        if is_rule:
            self.last_failed = False
            findings.after_proviso = False

    def _is_stray_aside(self, clause: Clause) -> bool:
        """Say whether it is in brackets that explain something else, as in "(1d4 a square)"."""
        if not clause.in_brackets or clause.first("save"):
            return False
        if self.just_failed and "(" in clause.joiners:
            return not clause.first("later_dc")
        has_gate = clause.first("degree") or self.degree_follows or self.gate != self.label
        return bool(clause.first("damage")) and not has_gate and self.findings.has_begun

    def _join(self, clause: Clause, result: Token | None) -> None:
        """Follow "or", "then" and "otherwise"."""
        joiners = clause.joiners
        if "or" in joiners and all(each.kind in ("check", "save") for each in clause.tokens):
            raise NotUnderstood
        if "or" in joiners and self.awaits_or and self.roll:
            self.gate, self.awaits_or = Gate(self.roll, FAILING), False
        elif (
            "or" in joiners
            and not (clause.first("degree") or self.degree_follows)
            and (result or clause.first("save", "check", *PLACES))
        ):
            raise NotUnderstood
        is_next = "then" in joiners and result and any(each.is_timed for each in self.results)
        if is_next and not durations.follows_a_worse_form(self, clause):
            raise NotUnderstood
        if "otherwise" in joiners:
            if self.findings.has_begun or not self.has_save:
                raise NotUnderstood
            self.findings.doubt("it depends on something that the rules cannot test")

    def _add(self, token: Token, parts: dict[str, list[Token]], who: Who, clause: Clause) -> None:
        findings = self.findings
        verb = parts["verb"][0].kind if "verb" in parts else ""
        is_listed = (token.kind, *clause.joiners[-1:]) in (("points", "and"), ("all_shields", "or"))
        if not verb and is_listed:
            # As in "gains a +2 bonus to AC and 10 temporary Hit Points".
            verb = self.last_verb
        self.last_verb = verb
        tail = parts.get("tail", [])
        words = self.lexer.plain[tail[0].start : tail[-1].end] if tail else ""
        whom = parts.get("object") or parts.get("subject")
        if whom and whom[0].start > token.start and token.kind not in ("damage", "share", "points"):
            # As in "off-guard to the target", which is no condition of the target's.
            raise NotUnderstood
        if token.kind == "bonus" and token.text.endswith("to attack"):
            # As in "a -2 penalty to attack the dragon".
            words = f"against {words}"
        against = _AGAINST_OWNER.fullmatch(words) if certainty.may_be_for_one(token) else None
        is_only_mine = bool(against and who.on != "self" and self.lexer.is_owner(against[1]))
        is_only_mine |= bool(against and who.on != "self" and against[1] in _ITS_STRIKES)
        if (
            verb == "deals"
            and not findings.strike
            and certainty.is_of_strikes(parts.get("lead", []))
        ):
            raise NotUnderstood
        if token.kind == "strike":
            is_made = token.text.startswith(("mak", "attempt")) or bool(findings.strike)
            if not is_made or who.on != "self":
                raise NotUnderstood
        elif token.kind in ("move", "turn"):
            if who.on != "self" or any(each.kind == "term" for each in tail):
                raise NotUnderstood
        elif token.kind == "ability":
            certainty.check_use(self, token, parts, who)
        elif (
            tail
            and not certainty.is_only_colour(token, tail)
            and token.kind != "approach"
            and not is_only_mine
            and not (token.kind == "damage" and words.startswith("of the same type"))
            and (token.text, tail[0].text) != ("fascinated", "with")
        ):
            raise NotUnderstood
        if words.startswith("of the same type") and all(each.kind != "term" for each in tail):
            findings.leave(tail[0].start, tail[-1].end, self.gate)
        result = READERS[token.kind](Said(token, verb, words, findings))
        if is_only_mine:
            result.keys["vs"] = "me"
        has_gate = self.gate or clause.first("degree") or self.degree_follows
        if result.kind in _ONLY_WITH_A_GATE and (self.proviso or not has_gate):
            raise NotUnderstood
        if token.kind == "approach" and who.on == "target":
            result.kind, result.keys = "move", {"pull": result.keys["approach"]}
        elif token.kind == "approach" and not findings.is_ship:
            result.kind, result.keys = "own move", {"move": result.keys["approach"]}
            token = token._replace(kind="move")
        is_active = token.kind == "push" and not re.match(r"\w+(?:ed|wn) ", token.text)
        if token.kind == "stations":
            who = malfunctions.whose(self, token, result.keys["break"], whom)
        elif token.kind in _ON_THE_TARGET or is_active or token.kind == "ability":
            who = findings.victims or Who()
            if token.kind != "ability":
                findings.victims = who
            who = Who()
        if who.on == "self" and token.kind == "push":
            raise NotUnderstood
        result.on, result.gate, result.sentence = who.on, self.gate, findings.sentence
        result.is_extra |= any(t.text in ("also", "additionally", "as well") for t in clause.tokens)
        is_aside = bool({"(", "or"} & set(clause.joiners)) and not {"and", "plus"}.intersection(
            clause.joiners
        )
        is_instead = is_aside or any(each.text.startswith("instead") for each in clause.tokens)
        result.replaces = is_instead and token.kind == "condition" and not self.proviso
        result.starts_list = bool(verb) and ("," in clause.joiners or self.last_failed)
        if self.when:
            result.keys["when"] = self.when
        if self.proviso:
            result.keys["if"] = self.proviso
        certainty.check_result(self, result, clause)
        if is_instead and not is_aside and self.proviso and "condition" in result.keys:
            certainty.give_way(findings, result)
        self.results.append(result)
        findings.results.append(result)
        if token.kind == "stations":
            for station in malfunctions.others(token, result.keys["break"]):
                keys = result.keys | {"break": station}
                self.results.append(replace(result, keys=keys, is_extra=True, starts_list=False))
                findings.results.append(self.results[-1])

    def _leave_free_words(self, clause: Clause, parts: dict[str, list[Token]]) -> None:
        """Show the GM the words that were passed over, unless they are surely only colour."""
        findings = self.findings
        if not clause.first("save", "check") and "result" not in parts:
            words = [token for group in parts.values() for token in group]
            has_terms = any(token.kind in ("term", "qualifier", "ability") for token in words)
            is_late = findings.has_begun and any(token.kind == "word" for token in words)
            is_colour = is_late and _AS.match(self.lexer.plain, words[0].start)
            if is_late and not has_terms and (is_colour or self._is_opening(clause)):
                return
            is_aimed = (
                clause.tokens[0].kind == "self" and clause.first("who") and clause.first("within")
            )
            has_effect = any(each.kind != "own move" for each in self.results)
            goes_on = has_effect if clause.first("within") else bool(self.results)
            is_late |= "and" in clause.joiners and bool(goes_on and clause.first("who"))
            if has_terms and (clause.first("area") or is_aimed) and not findings.has_begun:
                findings.leave(clause.tokens[0].start, clause.tokens[-1].end)
            elif has_terms or (is_late and not clause.first("recharge", "initiative", "bypass")):
                raise NotUnderstood
            return
        for name in ("lead", "tail"):
            words = parts.get(name, [])
            is_use = "result" in parts and parts["result"][0].kind == "ability"
            is_the_strike = findings.strike and words[-1:] and words[-1].text.startswith("strike")
            if words and words[0].text in ("to", "against") and self.results[-1:]:
                is_use = is_use or "vs" in self.results[-1].keys
            has_rule = any(token.kind == "term" or token.text in _WAYS for token in words)
            if has_rule and not (is_use or is_the_strike):
                findings.leave(words[0].start, words[-1].end, self.gate)

    def _is_opening(self, clause: Clause) -> bool:
        """Say whether it only leads up to the save that its sentence goes on to give."""
        return self.has_save and not self.results and not self.roll and not self.label


def _is_damage(token: Token) -> bool:
    return "damage" in (token.kind, token.text)
