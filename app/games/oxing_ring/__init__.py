"""The pages and commands that Oxing Ring adds."""
