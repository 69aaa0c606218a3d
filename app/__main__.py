"""`python -m app` is the `ringside` command."""

import sys

from app.cli.main import main

sys.exit(main())
