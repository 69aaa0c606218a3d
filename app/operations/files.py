"""The limit on open files, of which each socket takes one."""

import sys
from contextlib import suppress

from app.limits.rates import MOST_SOCKETS

FILES_WANTED = 24_000
HOW_TO_RAISE = f"Raise the hard limit to {FILES_WANTED}: LimitNOFILE in systemd, ulimits in Compose, or ulimit -n."
_MACOS_MOST = 10_240


def raise_file_limit() -> int:
    """Raises this process's soft limit as far as is wanted and allowed. Returns how many sockets it leaves room for."""
    if sys.platform == "win32":
        return MOST_SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return MOST_SOCKETS
    for wanted in (FILES_WANTED, hard, _MACOS_MOST):
        if soft < wanted <= FILES_WANTED:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    # The rest are for requests, the database and the workers, which must go on when the sockets are full.
    return max(0, min(MOST_SOCKETS, soft - 64 - soft // 10))
