"""Oxing Ring, a sealed-bid duel designed by XNimus."""

from engines.oxing_ring.game import OxingRing

GAME = OxingRing()
