"""The `lawspeaker` command. Each subcommand imports what it needs as it runs, so that all start quickly."""

import atexit
import gc
import logging
import os
import sys

import typer

from lawspeaker import collect_seldom
from lawspeaker.cli import accounts, files, hosting, in_memory, mail, playing, previewing, rulebook, server
from lawspeaker.cli.failures import explain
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
    accounts.login_link,
    accounts.token,
    accounts.tokens,
    accounts.sign_out,
    in_memory.rules,
    hosting.new,
    hosting.invitations,
    hosting.hosts,
    playing.do,
    playing.wait,
    playing.show,
    playing.log,
    rulebook.rulebook,
    rulebook.read_rules,
    previewing.preview,
    playing.verify,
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
    atexit.register(gc.freeze)  # or Python would look through everything for garbage, on its way out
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
