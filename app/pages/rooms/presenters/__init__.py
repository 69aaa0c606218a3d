"""The choices that a room's shared templates lay out, in a module for each template. See ../parts.py."""
