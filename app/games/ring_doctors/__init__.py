"""The pages and commands that Ring Doctors adds."""
