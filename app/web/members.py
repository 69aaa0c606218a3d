"""Goes once its last user imports from `visit`."""

from app.web.visit import ADMITTED

__all__ = ["ADMITTED"]
