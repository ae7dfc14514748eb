"""The server's log, which an operator who also plays may read: it holds no link, token or game's secret."""

import logging
import traceback
from typing import Any

from django.db import InterfaceError, OperationalError

# Any other exception's words may quote the values that it met.
TELL_OF_THE_MACHINE = (OSError, MemoryError, OperationalError, InterfaceError)


class Discreet(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.") and (request := getattr(record, "request", None)):
            route = getattr(getattr(request, "resolver_match", None), "route", "(no route)")
            record.message = f"{getattr(record, 'status_code', '')} for {request.method} /{route}"
        return super().formatMessage(record)

    def formatException(self, ei: Any) -> str:
        chain: list[BaseException] = []
        error = ei[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\nwhich led to\n".join(
            f"{''.join(traceback.format_tb(each.__traceback__))}{type(each).__name__}"
            + (f": {each}" if isinstance(each, TELL_OF_THE_MACHINE) else "")
            for each in reversed(chain)
        )
