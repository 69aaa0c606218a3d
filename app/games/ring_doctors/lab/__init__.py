"""The fight lab: its worker and jobs, what its pages share, and seeded runs of sampled bouts."""
