"""The portraits of a season's cast: what they are drawn from, who has which, and who may see an uploaded one."""
