"""Time the real app beside the smallest Textual app, and print Markdown tables.

docs/measurements.md explains the method. A figure that misses its goal is in bold.
"""

import argparse
import compileall
import os
import random
import tempfile
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from math import inf
from pathlib import Path
from statistics import median

import tacship
from tacship.copilot.forecast.tally import chance_of
from tacship.files.encounters import encounter_file
from tacship.session import opening
from tests.benchmarks import (
    abilities_used,
    encounter_odds,
    forecast_rounds,
    mirror_matches,
    phones,
    plans,
    timing,
)
from tests.benchmarks.baseline import BASELINE
from tests.benchmarks.folders import EXAMPLES, TEN_TIMES, USUAL, filled, script
from tests.benchmarks.timing import FLOOR, FLOOR_READY, READY, TACSHIP
from tests.terminal import Terminal

SCREENS = (*EXAMPLES, "home", "builder")
SCRIPT_LINES = 2_000


def table(*headings):
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def against(value, goal, form="{:.1f}x"):
    return form.format(value) if value <= goal else f"**{form.format(value)}**"


def within(value, bounds, form):
    least, most = bounds
    return form.format(value) if least <= value <= most else f"**{form.format(value)}**"


def slow(times):
    """The 95th percentile."""
    return sorted(times)[len(times) * 95 // 100]


def launches(folders, options):
    """New fights are kept outside the folder, so that each launch finds it as the last did."""
    times = defaultdict(list)
    for _ in range(options.launches + 1):
        for screen in (each for each in options.screens if each != "builder"):
            times["floor"].append(timing.launch(FLOOR, FLOOR_READY, **options.size))
            for folder in folders:
                with tempfile.TemporaryDirectory() as scratch:
                    calls = {"home": []}
                    if screen in EXAMPLES:
                        name = folder.encounter(screen)
                        new = [name, "--new", "--save", f"{scratch}/new.tacship"]
                        calls = {f"{screen}, new": new, f"{screen}, reopened": [name]}
                    for what, words in calls.items():
                        command, env = [*TACSHIP, *words], folder.env
                        times[what, folder.size].append(
                            timing.launch(command, READY, env=env, **options.size)
                        )
    # The first of each warms the disk's cache.
    floor = median(times.pop("floor")[1:])
    table("Launch", "Usual, ms", "Times the floor", "Ten times, ms", "Times the usual")
    row("floor", f"{floor:.0f}", "", "", "")
    for what in dict.fromkeys(what for what, _ in times):
        usual, large = (median(times[what, size][1:]) for size in (USUAL, TEN_TIMES))
        ratios = against(usual / floor, 2, "{:.2f}x"), against(large / usual, 1.3, "{:.2f}x")
        row(what, f"{usual:.0f}", ratios[0], f"{large:.0f}", ratios[1])


def opened(screen, folder, options):
    words = [folder.encounter(screen)] if screen in EXAMPLES else []
    terminal = Terminal([*TACSHIP, *words], env=folder.env, **options.size)
    terminal.wait_for(READY)
    if screen == "builder":
        timing.type_untimed(terminal, plans.to_builder(folder.encounter("tactical")))
        terminal.wait_for("Building")
    return terminal


def pressed(screen, folders, floor_app, options, memory):
    """Each kind of key, with its times at each size and the floor's, all taken in turn."""
    with ExitStack() as stack:
        terminals = [stack.enter_context(opened(screen, each, options)) for each in folders]
        for drills in zip(*(plans.drills(screen, each.size) for each in folders), strict=True):
            runs = map(partial(timing.drilled, presses=options.presses), terminals, drills)
            floor = (timing.press(floor_app, "j") for _ in range(options.presses))
            yield drills[0], *zip(*zip(*runs, floor, strict=True), strict=True)
        for folder, terminal in zip(folders, terminals, strict=True):
            memory[folder.size] = max(memory[folder.size], timing.peak_megabytes(terminal))


def keys(folders, options):
    memory, floors = defaultdict(float), []
    table(
        *("Key", "Usual, ms", "Times the floor", "At the 95th percentile"),
        *("Ten times, ms", "Times the usual", "Slowest, ms"),
    )
    with Terminal(FLOOR, **options.size) as floor_app:
        floor_app.wait_for(FLOOR_READY)
        for screen in options.screens:
            for drill, usual, large, floor in pressed(screen, folders, floor_app, options, memory):
                floors += floor
                row(
                    f"{screen}, {drill.kind}",
                    f"{median(usual):.1f}",
                    against(median(usual) / median(floor), drill.goal),
                    f"{slow(usual) / median(floor):.1f}x",
                    f"{median(large):.1f}",
                    against(median(large) / median(usual), 2),
                    f"{max(large):.0f}",
                )
    row("floor", f"{median(floors):.1f}", "", f"{slow(floors) / median(floors):.1f}x", "", "", "")
    peaks = (f"{size.name} {against(peak, 150, '{:.0f} MB')}" for size, peak in memory.items())
    print(f"\nPeak memory: {', '.join(peaks)}")


def scripts(folders, options):
    table("`tacship run`", "Start-up, ms", "A line, ms", "With `--save`", "Save, KB a step")
    for rules in (each for each in options.screens if each in EXAMPLES):
        for folder in folders:
            os.environ.update(folder.env)
            name = folder.encounter(rules)
            encounter = encounter_file.EncounterFile(encounter_file.find(name))
            with closing(opening.start(encounter, None)) as session:
                lines = "\n".join(islice(script(session), SCRIPT_LINES))
            save, call = folder.path / f"{rules}.tacship", ["run", name, "-", "--seed", 1]
            start = min(timing.seconds_to_run(call, folder.env) for _ in range(3))
            plain, saving = (
                (timing.seconds_to_run(words, folder.env, lines) - start) * 1000 / SCRIPT_LINES
                for words in (call, [*call, "--save", save])
            )
            grown = save.stat().st_size / 1000 / SCRIPT_LINES
            row(
                f"{rules}, {folder.size.name}",
                *(f"{start * 1000:.0f}", f"{plain:.2f}", f"{saving:.2f}"),
                against(grown, 3, "{:.1f}") if folder.size is USUAL else f"{grown:.1f}",
            )


def others(folders, options):
    """The players' screen, the idle app and the forecast."""
    usual, large = folders
    print()
    with Terminal([*TACSHIP, "cinder-rock", "--new"], env=usual.env, **options.size) as gm:
        gm.wait_for(READY)
        gm.send("vdread\r")
        with Terminal([*TACSHIP, "watch"], env=usual.env, **options.size) as tv:
            tv.wait_for("Contact 1")
            lags = []
            for _ in range(options.presses):
                gm.settle(random.uniform(0.02, 0.06))
                gm.send("n")
                lags.append(tv.time_input("", quiet=0.1).last_byte_ms)
            print(f"Watcher: {median(lags):.0f} ms after the key, {max(lags):.0f} ms at worst")
            idle = {"the fight": timing.idle_share(gm), "the watcher": timing.idle_share(tv)}
    for screen in ("tactical", "home", "builder"):
        with opened(screen, large, options) as terminal:
            idle[f"{screen} at ten times"] = timing.idle_share(terminal)
    shares = (f"{what} {against(share, 0.01, '{:.2%}')}" for what, share in idle.items())
    print(f"Idle, of a core: {', '.join(shares)}")
    seconds = timing.seconds_to_run(["forecast", "cinder-rock", "--runs", 500], usual.env)
    print(f"Forecast, 500 runs of the example: {seconds:.1f} s")


def players(folders, options):
    """The table, open to eight phones on loopback."""
    with tempfile.TemporaryDirectory() as scratch:
        figures = phones.measure(Path(scratch), options)
    table("With eight phones", "Measured", "Goal")
    row("From a key to the last phone", against(median(figures.lags), 100, "{:.0f} ms"), "100 ms")
    row("The same, at the 95th percentile", f"{slow(figures.lags):.0f} ms", "")
    for kind, (closed, opened) in figures.keys.items():
        ratio = against(median(opened) / median(closed), 1.15, "{:.2f}x")
        row(f"{kind}, against {median(closed):.1f} ms with the table closed", ratio, "1.15x")
    row("The page's files, in all", against(figures.page_bytes / 1000, 150, "{:.0f} KB"), "150 KB")
    row("The idle server, of a core", against(figures.idle, 0.02, "{:.2%}"), "2%")


def rounds(folders, options):
    table("Forecast rounds a second", f"At {BASELINE}", "Now", "Times as many")
    for name, before, now in forecast_rounds.compared():
        ratio = f"{now / before:.2f}x"
        row(name, f"{before:.0f}", f"{now:.0f}", ratio if now >= 2 * before else f"**{ratio}**")


def mirrors(_folders, options):
    """The chooser against the tactics of commit 70e9ab4."""
    table("Mirror matches", "Won", "Lost", "Undecided", "Share of those decided", "Margin")
    for size in options.squadrons:
        seeds = range(options.first_seed, options.first_seed + max(options.seeds // size**2, 1))
        each = (mirror_matches.results(names, seeds) for names in mirror_matches.squadrons(size))
        counts = sum(each, Counter())
        share, margin = chance_of(counts["won"], counts["won"] + counts["lost"])
        figures = (str(counts[result]) for result in ("won", "lost", "undecided"))
        row(f"{size} a side", *figures, within(share, (0.65, 1), "{:.1%}"), f"{margin:.1%}")


def abilities(_folders, _options):
    """The bundled abilities that no run uses. docs/copilot.md has to give a reason for each."""
    count, unused = abilities_used.unused(runs=20)
    reasons = (Path(__file__).parents[2] / "docs" / "copilot.md").read_text(encoding="utf-8")
    table(f"Unused, of {count} abilities", "Of", "The manual says why")
    for owner, name in unused:
        row(name, owner, "yes" if name in reasons else "**no**")


def encounters(_folders, options):
    """Each bundled encounter's forecast, as `tacship forecast` makes it."""
    table(
        *("Encounter", "Threat", "Victory", "Mean rounds", "8 runs in 10", "Undecided"),
        *("Runs", "First estimate, s", "Done, s"),
    )
    for each in encounter_odds.forecasts(options.first_seed):
        odds, length = encounter_odds.ODDS[each.threat], encounter_odds.ROUNDS
        if each.name == encounter_odds.BOOK_EXAMPLE:
            odds = length = (0, inf)
        chances, (early, _, late) = each.forecast.chances, each.forecast.likely_rounds
        row(
            f"`{each.name}`",
            each.threat,
            within(chances["victory"].chance, odds, "{:.0%}"),
            within(each.mean_rounds, length, "{:.1f}"),
            f"{early} to {late}",
            against(chances["undecided"].chance, 0.02, "{:.0%}"),
            str(each.forecast.runs),
            against(each.seconds_to_estimate, 1, "{:.1f}"),
            against(each.seconds, 10, "{:.1f}"),
        )


PARTS = {
    part.__name__: part
    for part in (launches, keys, scripts, others, players, rounds, mirrors, abilities, encounters)
}
#: The parts that need no folders of saves and encounters.
SELF_CONTAINED = {"players", "rounds", "mirrors", "abilities", "encounters"}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--screens", nargs="+", choices=SCREENS, default=SCREENS)
    parser.add_argument("--size", default="120x40")
    parser.add_argument("--launches", type=int, default=11)
    parser.add_argument("--presses", type=int, default=60)
    parser.add_argument("--squadrons", type=int, nargs="+", default=(1, 3))
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--seeds", type=int, default=72, help="for duels; squadrons play fewer")
    options = parser.parse_args()
    options.size = dict(zip(("columns", "rows"), map(int, options.size.split("x")), strict=True))
    # An installed package has its bytecode already.
    compileall.compile_dir(Path(tacship.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as root:
        sizes = () if set(options.parts) <= SELF_CONTAINED else (USUAL, TEN_TIMES)
        folders = [filled(Path(root) / size.name, size) for size in sizes]
        for part in options.parts:
            PARTS[part](folders, options)


if __name__ == "__main__":
    main()
