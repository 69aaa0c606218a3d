"""Ring Doctors, a dice boxing game from the Monstrous Matters blog."""

from engines.ring_doctors.abilities import VERSION_1
from engines.ring_doctors.game import RingDoctors

GAME = RingDoctors(version=1, abilities=VERSION_1)
