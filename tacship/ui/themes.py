"""The app's own themes, and the colour that each tone has under any Textual theme."""

from collections.abc import Mapping
from functools import lru_cache

from rich.style import Style
from textual.app import App
from textual.color import Color
from textual.content import Content
from textual.theme import Theme

from tacship.ui.board.rows import Row, simplify_emoji

DARK, LIGHT = "dark", "light"

#: Each tone's colour in the dark theme and in the light one. Then, for any other theme, the
#: variable that it comes from, and how much of that to mix into the background.
_TONES = {
    "space": ("#0a0f1a", "#f7f5ef", "background", 1.0),
    "bar": ("#131d30", "#e4e1d6", "foreground", 0.1),
    "floor": ("#0f1828", "#ffffff", "foreground", 0.04),
    "selected": ("#1d3050", "#d3e2f2", "primary", 0.25),
    "lit": ("#4a3a12", "#ffe9a8", "warning", 0.25),
    "wall": ("#2c4263", "#9aa8ba", "foreground", 0.25),
    "faint": ("#2a3c58", "#c3c8cf", "foreground", 0.2),
    "frame": ("#36557d", "#8494a8", "foreground", 0.35),
    "dim": ("#7f93b0", "#5a6678", "foreground", 0.65),
    "plain": ("#c9d6e8", "#222b38", "foreground", 0.9),
    "strong": ("#ffffff", "#000000", "foreground", 1.0),
    "accent": ("#ffc857", "#8a5a00", "text-accent", 1.0),
    "party": ("#5fe0d8", "#00696b", "text-primary", 1.0),
    "enemy": ("#ff7a8a", "#b3203c", "text-error", 1.0),
    "hazard": ("#d49bff", "#7433ad", "text-secondary", 1.0),
    "good": ("#7ee081", "#1c7328", "text-success", 1.0),
    "warning": ("#ffab5e", "#a14a00", "text-warning", 1.0),
    "danger": ("#ff5f5f", "#c01818", "text-error", 1.0),
    "resource": ("#62aeff", "#145cc2", "text-primary", 1.0),
}

#: The names that a row's styles may use. Any other is the text colour of that tone.
_STYLES = {
    "strong": "bold {strong}",
    "round": "bold {accent}",
    "turn": "bold {dim}",
    "aloud": "italic {strong}",
    "bold": "bold",
    "reverse": "reverse",
    "struck": "strike",
    "key": "bold {accent}",
    "flash": "bold reverse {danger} on {space}",
    "wall": "{wall} on {wall}",
    "space": "{plain} on {space}",
    "bar": "on {bar}",
    "floor": "on {floor}",
    "selected": "on {selected}",
    "lit": "on {lit}",
    # A QR code, which some phones read only as black on white.
    "print": "#000000 on #ffffff",
}

#: Each tone and its colour. As a tuple, it can be the key of a cache.
Colours = tuple[tuple[str, str], ...]


def _theme(name: str) -> Theme:
    tones = {tone: dark if name == DARK else light for tone, (dark, light, _, _) in _TONES.items()}
    return Theme(
        name,
        primary=tones["party"],
        secondary=tones["hazard"],
        accent=tones["accent"],
        warning=tones["warning"],
        error=tones["danger"],
        success=tones["good"],
        foreground=tones["plain"],
        background=tones["space"],
        surface=tones["floor"],
        panel=tones["bar"],
        dark=name == DARK,
        variables={
            "scrollbar": tones["frame"],
            "scrollbar-background": tones["space"],
            **{f"tone-{tone}": colour for tone, colour in tones.items()},
        },
    )


THEMES = (_theme(DARK), _theme(LIGHT))


def tone_variables(variables: Mapping[str, str]) -> dict[str, str]:
    """Return a `$tone-NAME` variable for each tone that a theme's variables lack."""
    background = Color.parse(variables["background"])
    return {
        f"tone-{tone}": background.blend(Color.parse(variables[source]), share, 1).hex6
        for tone, (_, _, source, share) in _TONES.items()
        if f"tone-{tone}" not in variables
    }


def colours_of(app: App[object]) -> Colours:
    return tuple((tone, app.theme_variables[f"tone-{tone}"]) for tone in _TONES)


def _definition(names: str, colours: Mapping[str, str]) -> str:
    parts = (_STYLES.get(name, f"{{{name}}}") for name in names.split())
    # Textual would take every colour after an "on" for a background.
    return " ".join(sorted(parts, key=lambda part: part.startswith("on "))).format_map(colours)


class Styles:
    """The Rich style for each string of names, over a base. Later names override earlier ones."""

    def __init__(self, colours: Colours, base: Style) -> None:
        self._colours, self._base = dict(colours), base
        self._known: dict[str, Style] = {}

    def __getitem__(self, names: str) -> Style:
        if names not in self._known:
            self._known[names] = self._base + Style.parse(_definition(names, self._colours))
        return self._known[names]


@lru_cache(maxsize=32)
def styles_for(colours: Colours, base: Style) -> Styles:
    return Styles(colours, base)


def as_content(row: Row) -> Content:
    """Return a row as text for a Textual widget, which follows the theme. It is never markup."""
    variables = {tone: f"$tone-{tone}" for tone in _TONES}
    pieces = ((simplify_emoji(text), _definition(names, variables)) for text, names in row)
    return Content.assemble(*pieces)
