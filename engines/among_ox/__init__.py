"""Among Ox, a bluffing game for eight designed by MarcerMercer."""

from engines.among_ox.game import AmongOx

GAME = AmongOx()
