"""Every link and image in the manual leads somewhere."""

import re
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest

from tests.manual.pages import PAGES, blocks, spans


def anchors(page):
    """As GitHub makes them from the headings."""
    titles = (text.content for tag, text in pairwise(blocks(page)) if tag.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(page, address):
    link = urlsplit(address)
    target = page.parent / unquote(link.path) if link.path else page
    if link.scheme:
        return True  # Tests do not use the network.
    return target.exists() and (not link.fragment or unquote(link.fragment) in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_images_resolve(page):
    links = spans(page, "link_open", "image")
    addresses = [link.attrs.get("href") or link.attrs["src"] for link in links]
    assert [address for address in addresses if not leads_somewhere(page, address)] == []
