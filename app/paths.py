"""Where the templates, static files, migrations and docs are: in the package in a wheel, or else beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
DOCS = _ROOT / "docs"
"""A wheel has only the pages that the studio shows."""
MIGRATIONS = _ROOT / "alembic"
EXAMPLES = _ROOT / "examples" / "scripts"
"""The games that the studio starts from."""
