"""The colours of each theme, and the style that each name in a row stands for."""

from functools import lru_cache

from rich.style import Style

DARK, LIGHT = "dark", "light"

#: Each colour in the dark theme, and in the light one.
_COLOURS = {
    "space": ("#0a0f1a", "#f7f5ef"),
    "bar": ("#131d30", "#e4e1d6"),
    "floor": ("#0f1828", "#ffffff"),
    "selected": ("#1d3050", "#d3e2f2"),
    "lit": ("#4a3a12", "#ffe9a8"),
    "wall": ("#2c4263", "#9aa8ba"),
    "faint": ("#2a3c58", "#c3c8cf"),
    "frame": ("#36557d", "#8494a8"),
    "dim": ("#7f93b0", "#5a6678"),
    "plain": ("#c9d6e8", "#222b38"),
    "strong": ("#ffffff", "#000000"),
    "accent": ("#ffc857", "#8a5a00"),
    "party": ("#5fe0d8", "#00696b"),
    "enemy": ("#ff7a8a", "#b3203c"),
    "hazard": ("#d49bff", "#7433ad"),
    "good": ("#7ee081", "#1c7328"),
    "warning": ("#ffab5e", "#a14a00"),
    "danger": ("#ff5f5f", "#c01818"),
    "resource": ("#62aeff", "#145cc2"),
}

#: Any other name is the text colour of that name.
_STYLES = {
    "": "{plain} on {space}",
    "strong": "bold {strong}",
    "round": "bold {accent}",
    "turn": "bold {dim}",
    "bold": "bold",
    "reverse": "reverse",
    "struck": "strike",
    "key": "bold {accent}",
    "wall": "{wall} on {wall}",
    "bar": "on {bar}",
    "floor": "on {floor}",
    "selected": "on {selected}",
    "lit": "on {lit}",
    # Reversed, so that it shows without colour too.
    "flash": "bold reverse {danger} on {space}",
}


@lru_cache(maxsize=1024)
def style_of(names: str, theme: str) -> Style:
    """Return the Rich style for names separated by spaces. Later ones override earlier ones."""
    colours = {name: pair[theme == LIGHT] for name, pair in _COLOURS.items()}
    layers = (_STYLES.get(name, f"{{{name}}}") for name in ("", *names.split()))
    return Style.chain(*(Style.parse(layer.format_map(colours)) for layer in layers))
