"""Exported games: reading them in, and forging them."""

import hashlib
import io
import json
import uuid

from lawspeaker.engine import codec
from lawspeaker.service import auditing, importing
from lawspeaker.service.hall import Hall


def text_of(lines):
    return b"".join(lines).decode()


def brought_in(text):
    return importing.bring_in(Hall(), io.StringIO(text, newline=None), uuid.uuid4().hex)


def read(game, what):
    with Hall().reading(game) as admin:
        return what(admin)


def verified(game):
    return auditing.verify(game, Hall().load_catalogue(game.catalogue))


def sealed(records):
    """A file as a forger would make it, with every hash right."""
    previous, lines = "", []
    for record in records[:-1]:
        if record["record"] == "entry":
            record["body"]["previous"] = previous
            previous = codec.digest(json.dumps(record["body"]))
        lines.append(json.dumps(record) + "\n")
    end = {"record": "end", "sha256": hashlib.sha256("".join(lines).encode()).hexdigest()}
    return "".join(lines) + json.dumps(end)


def records(text):
    return [json.loads(line) for line in text.splitlines()]
