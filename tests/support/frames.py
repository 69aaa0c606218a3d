"""A page that takes frames as htmx does. tests/browser/test_lists.py holds htmx itself to the same results."""

import re

from bs4 import BeautifulSoup

_SWAP = re.compile(r'<template id="([^"]+)" hx-swap-oob="(\w+)[^"]*">(.*?)</template>(?=<template id=|$)', re.DOTALL)


def swaps(frame):
    """The id, the style and the HTML of each of a frame's swaps."""
    return _SWAP.findall(frame)


def swapped(frame):
    """The ids of the elements that a frame changes."""
    return {id for id, _, _ in swaps(frame)}


class OpenPage:
    def __init__(self, html):
        self.soup = _parse(html)

    def take(self, frame):
        # htmx finds every target before it changes any.
        for target, style, html in [(self.soup.find(id=id), style, html) for id, style, html in swaps(frame)]:
            if target is None:
                continue
            new = _parse(html)
            for stand_in in new.select("[hx-preserve]"):
                stand_in.replace_with(self.soup.find(id=stand_in["id"]).extract())
            if style == "innerMorph":
                target.clear()
            match style:
                case "innerMorph" | "beforeend":
                    target.append(new)
                case "afterbegin":
                    target.insert(0, new)
                case "beforebegin":
                    target.insert_before(new)
                case "outerMorph":
                    target.replace_with(new)
                case "delete":
                    target.extract()
                case _:
                    raise AssertionError(f"No such swap: {style}")

    def html(self, without=()):
        """Its HTML with no white space between tags, and without the elements that those selectors match."""
        soup = _parse(str(self.soup))
        for selector in without:
            for element in soup.select(selector):
                element.extract()
        return re.sub(r">\s+<", "><", str(soup))


def _parse(html):
    return BeautifulSoup(str(html), "html.parser")
