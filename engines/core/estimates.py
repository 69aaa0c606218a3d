"""Measured values, with their confidence intervals."""

from math import sqrt

from msgspec import Struct

Z_95 = 1.959964


class Estimate(Struct, frozen=True):
    """A measured value with its 95% confidence interval."""

    value: float
    low: float
    high: float


def wilson(count: int, total: int) -> Estimate:
    """`count` as a share of `total`, with Wilson's score interval."""
    if not total:
        return Estimate(0.0, 0.0, 1.0)
    middle = (count + Z_95**2 / 2) / (total + Z_95**2)
    reach = Z_95 * sqrt(count * (total - count) / total + Z_95**2 / 4) / (total + Z_95**2)
    return Estimate(count / total, middle - reach if count else 0.0, middle + reach if count < total else 1.0)
