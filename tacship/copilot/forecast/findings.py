"""What a forecast means for the GM, in sentences."""

from collections.abc import Iterator

from tacship.copilot.forecast.report import Forecast
from tacship.core.names import counted, listing

#: A fight outside these lengths is over before it is felt, or drags.
_SHORT, _LONG = 3, 8
_LIKELY_LOST, _WALKOVER, _OFTEN_UNDECIDED = 0.4, 0.97, 0.1
#: In a walkover, the ship keeps at least this share of its Hull on average.
_BARELY_SCRATCHED = 0.8


def length(forecast: Forecast) -> str:
    low, usual, high = forecast.likely_rounds
    span = f"; {low} to {high} in 8 runs of 10" if low < high else ""
    if forecast.from_round > 1:
        return f"It is round {forecast.from_round}, and should end in round {usual}{span}."
    return f"About {counted(usual, 'round')}{span}."


def idle(forecast: Forecast) -> str:
    """Who and what has nothing to do, or "" if all are busy."""
    crew = [f"{name}, in {share:.0%} of rounds" for name, share in forecast.idle_crew.items()]
    stations = [key.replace("-", " ") for key in forecast.idle_stations]
    if stations:
        noun = "station" if len(stations) == 1 else "stations"
        crew.append(f"the {listing(stations, 'and')} {noun}")
    text = "; ".join(crew)
    return f"{text[0].upper()}{text[1:]}." if text else ""


def advice(forecast: Forecast) -> Iterator[str]:
    chances = {name: each.chance for name, each in forecast.chances.items()}
    hull = sum(value * count for value, count in forecast.hull.items()) / forecast.runs
    rounds = forecast.likely_rounds[1] - max(forecast.from_round - 1, 0)
    if chances["undecided"] >= _OFTEN_UNDECIDED:
        yield "It often never ends. Add a clock, or a goal that settles it."
    elif chances["victory"] < _LIKELY_LOST:
        worst = next((each.who for each in forecast.damage_to_party if each.who), "a foe")
        yield f"The party will most likely lose. Weaken {worst}, or give them a way out."
    elif chances["victory"] >= _WALKOVER and hull >= _BARELY_SCRATCHED * forecast.full_hull:
        yield "The party is in no danger. Add a foe, or make one stronger."
    elif rounds < _SHORT and forecast.from_round <= 1:
        yield "It is over quickly. A second wave would make it last."
    if rounds > _LONG and chances["undecided"] < _OFTEN_UNDECIDED:
        yield "It drags. Have a foe flee at half its Hit Points, or add a clock."
    if forecast.idle_crew:
        yield f"Give {listing(forecast.idle_crew, 'and')} a job, such as a clock to fill."
