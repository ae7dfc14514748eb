"""The `lawspeaker` command. Each subcommand imports what it needs as it runs, so that all start quickly."""

import logging
import os
import sys

import typer

from lawspeaker import collect_seldom
from lawspeaker.cli import files, in_memory, mail, previewing, remote, rulebook, server, stored
from lawspeaker.cli.output import Inert

app = typer.Typer(
    help="Lawspeaker is the Admin of your game of Nomic.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)
for command in (
    server.serve,
    server.login_link,
    remote.token,
    remote.tokens,
    server.sign_out,
    in_memory.rules,
    stored.new,
    stored.invitations,
    stored.hosts,
    stored.do,
    stored.wait,
    stored.show,
    stored.log,
    rulebook.rulebook,
    rulebook.read_rules,
    previewing.preview,
    stored.verify,
    files.export,
    files.backup,
    files.restore,
    in_memory.play,
    in_memory.simulate,
):
    app.command()(command)
app.command("import")(files.import_)
app.add_typer(mail.app, name="mail")


def main() -> None:
    sys.stdout, sys.stderr = Inert(sys.stdout), Inert(sys.stderr)
    collect_seldom()
    if not os.environ.get("LAWSPEAKER_DEBUG"):
        # A rule's fault is in the game's history. Its traceback is for a server's log.
        logging.getLogger("lawspeaker").addHandler(logging.NullHandler())
    try:
        app()
    except Exception as error:
        message = explain(error)
        if message is None or os.environ.get("LAWSPEAKER_DEBUG"):
            raise
        print(message, file=sys.stderr)
        sys.exit(1)


def explain(error: Exception) -> str | None:
    if type(error).__module__ == "lawspeaker.client":  # which is not imported unless it was used
        return str(error)
    from django.core.exceptions import ImproperlyConfigured
    from django.db import Error as DatabaseError

    from lawspeaker.engine import Refusal

    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, DatabaseError | ImproperlyConfigured):
        return f"The database cannot be used: {error}"
    if isinstance(error, UnicodeDecodeError):
        return "That is not UTF-8 text. Save it as UTF-8."
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error}."
    return None
