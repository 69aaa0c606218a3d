"""Ring Doctors, a dice boxing game from the Monstrous Matters blog."""

from engines.ring_doctors.game import RingDoctors

GAME = RingDoctors()
