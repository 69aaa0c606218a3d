"""Draws live pages, and works out the HTML that brings an open one up to date. Rooms, seasons and talk all use it.

A page is made of named parts (`page.py`). A part is a template macro with its arguments, and is drawn again only when
those change (`drawing.py`). A list inside a part is drawn and sent an item at a time (`lists.py`).
"""
