"""Logs as JSON, one object a line, with nothing secret in them."""

import json
import logging
import traceback
from datetime import UTC, datetime


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            # asyncio follows its first line with the objects involved, which may be moves or tokens.
            "message": record.getMessage().strip().partition("\n")[0],
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's text may quote a hand or a link, so only its kind and its place are logged.
            fields["error"] = type(error).__name__
            stack = traceback.extract_tb(error.__traceback__)
            fields["stack"] = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in stack]
        return json.dumps(fields)


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("app").setLevel(logging.INFO)
