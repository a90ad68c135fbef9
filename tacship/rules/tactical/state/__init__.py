"""The tables of an encounter file. Bundled content and a GM's own use the same ones."""
