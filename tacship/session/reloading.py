"""The `reload` command: applying an encounter file's changes to a fight that is under way."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from tacship.core.commands.answers import Answers, Mode
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import Words
from tacship.core.editing import Editing
from tacship.core.library import Library, RecordingLibrary
from tacship.core.loading.documents import as_typed
from tacship.core.names import listing, slug
from tacship.core.ruleset import AnyRuleSet
from tacship.core.runner import Result, apply
from tacship.core.secrets import GM_ONLY
from tacship.core.state.fight import Combatant, Fight
from tacship.core.state.stat_block import StatBlock
from tacship.files.encounters.encounter_file import DAMAGE_KEYS, JOINING
from tacship.files.saves.save import Save
from tacship.files.saves.steps import Step
from tacship.session.encounter_link import encounter_of
from tacship.session.reloading_goals import update_goals

_Editing = Editing[Fight, AnyPlay]
_SETTINGS = ("title", "public_title", "notes", "table")


def reload_save(save: Save, library: Library, *, previewing: bool) -> Result:
    """Read the fight's encounter file again, and save what that changes as one step."""
    new = encounter_of(save).begin(save.fight.seed, library)
    old = save.stored(save.step_at(save.step).from_file)
    borrowed = RecordingLibrary(lambda: library)
    result = reload(save.rules, save.fight, old, new, borrowed)
    if result.fight and not previewing:
        step = Step("reload", {}, result.throws, result.lines, borrowed.used)
        save.append([(result.fight, step._replace(from_file=save.store(new)))])
    return result


def reload(ruleset: AnyRuleSet, fight: Fight, old: Fight, new: Fight, library: Library) -> Result:
    """Apply to `fight` what differs between `old` and `new`, two openings of its encounter."""
    run = partial(_apply_changes, ruleset.editing(), old, new)
    verb = Verb("reload", "", "", run, itemized=True, in_events=False)
    # The others stay, for any event that the changes set off.
    with_reload = replace(ruleset, load_verbs=lambda: {**ruleset.verbs, verb.name: verb})
    return apply(with_reload, fight, "reload", Answers(Mode.SCRIPT, {}), library)


def _apply_changes(editing: _Editing, old: Fight, new: Fight, play: AnyPlay, _: Words) -> None:
    start = len(play.lines)
    news: list[str] = []
    for unit in play.everyone():
        before, after = _sheet_in(old, unit, play.fight), _sheet_in(new, unit, play.fight)
        if before and after and before != after:
            news += _update_sheet(editing, play, unit, before, after)
        elif unit.id in old.combatants and not after:
            news.append(f"{unit.name} is no longer in the file, but stays until you remove it")
    news += _update_reserves(editing, old, new, play)
    news += update_goals(old, new, play)
    for field in (*_SETTINGS, *editing.settings):
        was, now = getattr(old, field), getattr(new, field)
        if was != now:
            if field == "table":
                now = now.model_validate(merged(dict(was), dict(now), dict(play.fight.table)))
            play.update(**{field: now})
            news.append(f"New {field.replace('_', ' ')}")
    consequences = play.lines[start:]
    del play.lines[start:]
    play.log(f"{GM_ONLY}Reloaded{'' if news else ': nothing to change'}", "accent")
    for line in news:
        play.log(f"{GM_ONLY}{line}")
    play.lines += consequences


def _sheet_in(from_file: Fight, unit: Combatant, fight: Fight) -> StatBlock | None:
    """The stat block that the file has for a combatant: its own, or the one it is a copy of."""
    twin = from_file.combatants.get(from_file.us if unit.id == fight.us else unit.id)
    if twin is not None:
        return twin.sheet
    sheets = [each.sheet for each in from_file.combatants.values()]
    sheets += (each.sheet for each in from_file.reserves.values())
    # An id keeps the name that the combatant joined under.
    names = (slug(unit.sheet.name), slug(unit.name), unit.id.rstrip("0123456789").removesuffix("-"))
    return next((sheet for name in names for sheet in sheets if slug(sheet.name) == name), None)


def _update_sheet(
    editing: _Editing, play: AnyPlay, unit: Combatant, before: StatBlock, after: StatBlock
) -> Iterator[str]:
    old, new, mine = as_typed(before), as_typed(after), as_typed(unit.sheet)
    placing = [key for key in JOINING if key not in DAMAGE_KEYS and old.get(key) != new.get(key)]
    if placing:
        yield f"{unit.name}: the file's {listing(placing, 'and')} is only for a new fight"
    old, new = ({k: v for k, v in each.items() if k not in JOINING} for each in (old, new))
    fields = merged(old, new, mine)
    if fields == mine:
        return
    editing.refit(play, unit.id, fields)
    sheet = play[unit.id].sheet
    if sheet.name != unit.sheet.name and unit.name == unit.sheet.name:
        play.rename(unit.id, sheet.name)
    changes = [_change(key, mine.get(key), fields.get(key)) for key in mine | fields]
    for pool in ("hp", "sp"):
        was, most = getattr(unit, pool, None), play[unit.id].sheet.on_file(pool)
        # The gap below a maximum that was set in play may be no damage, so it is not kept.
        if was and most and before.on_file(pool) not in (None, unit.sheet.on_file(pool)):
            play.change(unit.id, **{pool: min(was, most)})
        if (now := getattr(play[unit.id], pool, None)) != was:
            changes.append(f"{unit.pool_name if pool == 'hp' else 'SP'} now {now} of {most}")
    yield f"{unit.name}: {'; '.join(filter(None, changes))}"


def _change(key: str, old: object, new: object) -> str:
    if old == new:
        return ""
    name = f"max {key}" if key in ("hp", "sp") else key.replace("_", " ")
    if all(each is None or isinstance(each, int) for each in (old, new)):
        return f"{name} {'none' if old is None else old} → {'none' if new is None else new}"
    return f"new {name}"


def merged(old: Any, new: Any, mine: Any) -> Any:
    """Merge three ways: change `mine` where `new` differs from `old`. `new` wins a conflict."""
    if old == new:
        return mine
    if old != mine and all(isinstance(each or {}, dict) for each in (old, new, mine)):
        old, new, mine = old or {}, new or {}, mine or {}
        values = {key: merged(old.get(key), new.get(key), mine.get(key)) for key in new | mine}
        return {key: value for key, value in values.items() if value is not None} or None
    if old != mine and all(_is_list_of_tables(each or []) for each in (old, new, mine)):
        tables = merged(*(_by_name(each or []) for each in (old, new, mine))) or {}
        # One that the file has dropped goes whole, even if it was edited in play.
        dropped = _by_name(old or []).keys() - _by_name(new or []).keys()
        return [table for key, table in tables.items() if key not in dropped]
    return new


def _is_list_of_tables(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _by_name(tables: list[dict[str, Any]]) -> dict[tuple[str, int], dict[str, Any]]:
    """Key Strikes, stations and their like by name, so that a new one displaces no other."""
    seen: Counter[str] = Counter()
    keyed = {}
    for table in tables:
        name = str(table.get("name") or table.get("kind"))
        seen[name] += 1
        keyed[name, seen[name]] = table
    return keyed


def _update_reserves(editing: _Editing, old: Fight, new: Fight, play: AnyPlay) -> Iterator[str]:
    """Put whoever is new in the file in reserve, and describe each change to the reserves."""
    fight = play.fight
    here = {slug(name) for unit in play.everyone() for name in (unit.name, unit.sheet.name)}
    here |= {*fight.combatants, *fight.retired}
    reserves: dict[str, Any] = dict(new.reserves)
    had, has = (Counter(slug(u.sheet.name) for u in f.combatants.values()) for f in (old, new))
    for unit in new.combatants.values():
        key = slug(unit.sheet.name)
        is_new = key not in here and unit.id not in here and unit.id != new.us
        is_one_more = has[key] > had[key] > 0
        if is_new or is_one_more or (key in fight.reserves and key not in old.reserves):
            # An ally's stat block belongs under enemies, so the table cannot give its side.
            sheet = unit.sheet.but(side=unit.side, count=unit.sheet.count if is_new else 1)
            reserves[key] = {"table": editing.table_of(new, unit.id), "sheet": sheet}
    play.fight = fight.revised(reserves=reserves)
    for key, reserve in {**fight.reserves, **play.fight.reserves}.items():
        if key not in play.fight.reserves:
            yield f"{reserve.sheet.name} is no longer in reserve"
        elif key not in fight.reserves:
            yield f"{reserve.sheet.name} waits in reserve, for add {key}"
        elif reserve.sheet != fight.reserves[key].sheet and key not in here:
            yield f"{reserve.sheet.name}, in reserve, has new numbers"
