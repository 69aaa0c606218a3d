"""Measures JSON without parsing it."""

VALUE_BYTES = 16
"""What each value counts as, besides its text. Many small values cost far more to hold than one long one."""


def count_values(data: bytes) -> int:
    """Returns a number that is no less than that of the values in the arrays and objects of `data`."""
    return data.count(b",") + data.count(b"[") + data.count(b"{")
