"""A frame is a run of swaps. Each tells htmx to change the element with some id, and does nothing if there is none."""


def morph_inside(id: str, html: str) -> str:
    """Changes what the element holds. Morphing keeps typed text, focus and the caret."""
    return _swap(id, "innerMorph", html)


def morph(id: str, html: str) -> str:
    """Changes the element itself, and what it holds."""
    return _swap(id, "outerMorph strip:true", html)


def append(id: str, html: str) -> str:
    return _swap(id, "beforeend", html)


def prepend(id: str, html: str) -> str:
    return _swap(id, "afterbegin", html)


def insert_before(id: str, html: str) -> str:
    return _swap(id, "beforebegin", html)


def remove(id: str) -> str:
    return _swap(id, "delete", "")


def kept(id: str) -> str:
    """Stands, in a swap's HTML, for an element that the page has elsewhere. htmx moves that element here."""
    return f'<div id="{id}" hx-preserve></div>'


def _swap(id: str, style: str, html: str) -> str:
    # A template element can hold any HTML, a table's rows included.
    return f'<template id="{id}" hx-swap-oob="{style}">{html}</template>'
