"""`ability`: giving a combatant an ability that is typed in words."""

from tacship.core.commands.targets import who
from tacship.core.commands.words import IncompleteLine, Words
from tacship.core.loading.documents import as_typed
from tacship.core.names import slug
from tacship.core.secrets import GM_ONLY
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.setup.begin import STAT_BLOCKS


def ability(play: TacticalPlay, words: Words) -> None:
    """One that has the name of an action of theirs takes its place."""
    from tacship.rules.tactical.setup.typed_abilities import typed_ability

    unit = play[who(play, words)]
    line = words.rest_as_typed().lstrip(": ")
    if not line:
        raise IncompleteLine("Give the ability, as in: Zap: 2d6 fire, DC 20 basic Reflex")
    sheet = as_typed(unit.sheet)
    typed = typed_ability(line, sheet, STAT_BLOCKS.table_of(unit) or "creatures", {})
    name = typed.keys["name"]
    actions = {slug(each["name"]): each for each in sheet.get("actions", ())}
    gains = "has a new" if slug(name) in actions else "gains"
    actions[slug(name)] = typed.keys
    STAT_BLOCKS.refit(play, unit.id, sheet | {"actions": list(actions.values())})
    play.log(f"{GM_ONLY}{unit.name} {gains} {name}: {typed.worded}", "accent")
    for warning in typed.warnings:
        play.log(f"{GM_ONLY}{warning}", "warning")
