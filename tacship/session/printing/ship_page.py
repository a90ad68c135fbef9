"""The page's HTML. It is made from the players' copy of a fight, and so holds no secret."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from tacship.core.commands.player_options import PlayerOption
from tacship.core.player_rules import PrintedCard
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import PARTY, Fight
from tacship.core.views.models import Card, View
from tacship.kits.decks.views import DeckMap
from tacship.session.players import snapshot, view_json
from tacship.session.printing.deck_drawing import drawing

#: A line that starts with one of these shows the stations' lights, which change in play.
_LIGHTS = ("●", "○", "✓", "✕")
_MOST_PIPS = 20


def ship_page(rules: AnyRuleSet, fight: Fight) -> str:
    known = rules.as_players_know(fight)
    # The page outlasts the fires and the conditions that one fight starts with.
    party = {who: unit for who, unit in known.combatants.items() if unit.side == PARTY}
    at_home = (unit for unit in party.values() if unit.aboard in (None, *party))
    known = known.but(combatants={unit.id: unit.but(effects=()) for unit in at_home})
    view, players, name = rules.view(known, known.us), rules.players(), known[known.us].name
    cards = [card for card in players.printed_cards(known) if card.options]
    costs = {option.cost for card in cards for option in card.options}
    legend = (f"{cost} {words}" for cost, words in players.COSTS.items() if cost in costs)
    crew = {unit.id for unit in players.characters(known)}
    style = files(__package__).joinpath("ship_page.css").read_text(encoding="utf-8")
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            _tag("title", name),
            f"<style>\n{style}</style>",
            f"<header>{_tag('h1', name)}{_tag('p', _subtitle(view, name))}</header>",
            *_numbers(view, known.us),
            *_crew(view, crew),
            *_deck(view),
            f"<h2>{players.CARDS_TITLE}{_tag('small', ', '.join(legend))}</h2>",
            '<div class="cards">',
            *map(_card, cards),
            "</div>\n</html>\n",
        ]
    )


def _tag(name: str, text: str, style: str = "") -> str:
    """An element that holds plain text, or nothing if there is none."""
    attribute = f' class="{style}"' if style else ""
    return f"<{name}{attribute}>{escape(text)}</{name}>" if text else ""


def _subtitle(view: View, name: str) -> str:
    """What the sheet's title adds to the ship's name, such as its level and frame."""
    return view.sheet.title.removeprefix(name).removeprefix(", ")


def _numbers(view: View, us: str) -> Iterator[str]:
    """Under rules with no `card`, a ship's numbers are on the stage and not on its sheet."""
    staged = (panel.lines for panel in view.stage if isinstance(panel, Card) and panel.who == us)
    sheet = view_json.card("", "", (*next(staged, view.sheet.lines), *view.sheet.details))
    yield '<section class="numbers"><div class="gauges">'
    gauges = view_json.card("", "", view.card.lines)["gauges"] if view.card else sheet["gauges"]
    yield from map(_gauge, gauges)
    yield "</div><ul>"
    lines = (line for line in sheet["lines"] if not line[0]["text"].startswith(_LIGHTS))
    yield from dict.fromkeys(f"<li>{_spans(line)}</li>" for line in lines)
    yield "</ul></section>"


def _gauge(gauge: snapshot.Gauge) -> str:
    """Its maximum, with room to pencil in the rest."""
    most = gauge["maximum"]
    if gauge["pips"] and most <= _MOST_PIPS:
        figure = f'<span class="pips">{"".join("<i></i>" for _ in range(most))}</span>'
    else:
        now = "" if gauge["value"] == most else gauge["value"]
        figure = f'<span class="pencil">{now}</span><strong>/ {most}</strong>'
    return f'<div class="gauge">{_tag("b", gauge["label"])}{figure}</div>'


def _spans(line: Iterable[snapshot.Span]) -> str:
    return "".join(_tag("span", span["text"], span["tone"]) for span in line)


def _crew(view: View, crew: set[str]) -> Iterator[str]:
    rows = [row for row in view.roster if row.who in crew]
    if rows:
        yield '<h2>Crew</h2><ul class="crew">'
        yield from (f"<li>{_tag('b', row.name)} {_tag('span', row.role)}</li>" for row in rows)
        yield "</ul>"


def _deck(view: View) -> Iterator[str]:
    for panel in view.stage:
        if isinstance(panel, DeckMap) and panel.plan:
            yield '<section class="deck"><h2>Deck<small>Each square is 5 feet</small></h2>'
            yield f"{drawing(panel)}</section>"


def _card(card: PrintedCard) -> str:
    heading = f"<h3>{escape(card.name)}{_tag('small', ' · '.join(card.notes))}</h3>"
    return f"<article>{heading}<dl>{''.join(map(_action, card.options))}</dl></article>"


def _action(option: PlayerOption) -> str:
    facts = " · ".join(filter(None, (option.terms, option.range)))
    name = f"{_tag('b', option.name)} {_tag('span', option.cost, 'cost')}{_tag('small', facts)}"
    return f"<div><dt>{name}</dt>{_tag('dd', option.summary)}</div>"
