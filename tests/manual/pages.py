"""The README and the manual, read as Markdown."""

from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@cache
def blocks(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def spans(page, *kinds):
    return [span for block in blocks(page) for span in block.children or () if span.type in kinds]


def examples(page):
    code = (block for block in blocks(page) if block.type in ("fence", "code_block"))
    return [block for block in code if block.info != "diagram"]
