"""`cast`: paying for a spell, and the chance that one at another ship works."""

from tacship.core.commands.line_edits import Chosen, chosen_since, offer_choice
from tacship.core.commands.targets import maybe_who, refuse_list
from tacship.core.commands.words import Words
from tacship.core.dice.expressions import read_dice
from tacship.core.errors import Refusal
from tacship.core.names import matching, slug, spelled
from tacship.kits.resources import left, spend
from tacship.kits.spell_slots import SLOT_KEYS, lacks_slot, ranks_left
from tacship.rules.void.commands.use import COSTS, acting, read_cost
from tacship.rules.void.mechanics.action_costs import pay
from tacship.rules.void.mechanics.concentration import concentrate
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.effects import CONCENTRATION
from tacship.rules.void.state.fight import Unit, is_tangible

#: The second is the game's own word.
_RANK = ("rank", "level")
_HIGHEST_RANK = 9


def cast(play: VoidPlay, words: Words) -> None:
    """Pay for a spell and log it. The GM applies its effect, with `damage` and `cond`."""
    caster = acting(play, "cast")
    spell, rank = _read_name(play, words, caster), _read_rank(words)
    word = words.peek()
    aimed = word is None or word.keyword not in (*COSTS, "action", "chance", CONCENTRATION, *_RANK)
    target = maybe_who(play, words, is_tangible) if aimed else None
    if target:
        refuse_list(play, words, target, "cast")
    rank = rank or _read_rank(words)
    concentrates = words.keyword(CONCENTRATION)
    cost = read_cost(words)
    rank = rank or _read_rank(words)
    concentrates = concentrates or words.keyword(CONCENTRATION)
    rounds = words.number("rounds", 1) if concentrates and words.option("rounds") else None
    if concentrates and not caster.is_creature:
        raise Refusal(f"{caster.name} is not a creature, so its concentration is not tracked")
    chance = words.number("the chance", 1, 100) if words.option("chance") else None
    rank = rank or _read_rank(words)
    _offer_next_rank(play, words, caster, rank)
    play.answers.typed.extend(words.rest())
    fight = play.fight
    afar = target is not None and fight.vessel(play[target]).id != fight.vessel(caster).id
    if chance is None:
        chance = fight.table.spells if afar else 100
    if not chance:
        play.forbid("A spell cannot target another ship. To allow a try, add chance 50")
    pay(play, caster.id, cost)
    paid = play.if_ours(caster.id, _spend_slot(play, caster, int(rank.value))) if rank else ""
    at = f" at {play.called(target)}" if target else ""
    play.log(f"{play.called(caster.id)} casts {spell or 'a spell'}{at}{paid}")
    if concentrates:
        # The earlier spell ends as this one is cast, whether or not it works.
        play.end_concentration(caster.id)
    if 0 < chance < 100:
        rolled, _ = play.amount(
            f"Percentile, {chance} or less",
            read_dice("1d100"),
            side=caster.side,
            exact=True,
            by=caster.id,
        )
        result = "it works" if rolled <= chance else "it fails, and the slot is spent"
        play.log(f"{play.called(caster.id)}: {rolled} against {chance}%, {result}", "accent")
        if rolled > chance:
            return
    if concentrates:
        ends = play.after_rounds(rounds, caster.id) if rounds else None
        concentrate(play, caster.id, spell, ends)


def _read_name(play: VoidPlay, words: Words, caster: Unit) -> str | None:
    """Take the name of one of its `spells`, or any name in quotes, unless a combatant has it."""
    known, word = {slug(name): name for name in caster.sheet.spells}, words.peek()
    words.offer(known)
    if word is None or spelled(slug(word.text), play.names()):
        return None
    if whole := words.whole_name(known):
        return whole
    if word.quoted:
        return words.take("the spell").text
    is_other = word.keyword in (*COSTS, *_RANK) or matching(slug(word.text), play.names())
    return None if is_other else words.maybe_name(known)


def _read_rank(words: Words) -> Chosen | None:
    start = words.index
    if not words.keyword(*_RANK):
        return None
    return chosen_since(words, start, words.number("the rank", 1, _HIGHEST_RANK))


def _offer_next_rank(play: VoidPlay, words: Words, caster: Unit, now: Chosen | None) -> None:
    """Offer a key that steps through the ranks in which it has a slot, and back to a cantrip."""
    if ranks_left(caster):
        higher = ranks_left(caster, int(now.value) + 1 if now else 1)
        new = f"rank {higher[0]}" if higher else ""
        offer_choice(play, words, "*", new or "cantrip", new, now)


def _spend_slot(play: VoidPlay, caster: Unit, rank: int) -> str:
    """Spend a slot, and return words such as ", rank 2, 1 left"."""
    play.forbid(lacks_slot(caster, rank))
    spend(play, caster.id, SLOT_KEYS[rank])
    slots = left(play[caster.id], SLOT_KEYS[rank])
    return f", rank {rank}" if slots is None else f", rank {rank}, {slots} left"
