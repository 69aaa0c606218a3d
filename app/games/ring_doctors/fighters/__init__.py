"""Ring Doctors cards that people make, share and print."""
