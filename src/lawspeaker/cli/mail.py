"""The command to which a mail server pipes messages."""

import sys
from typing import Annotated

import typer

from lawspeaker.cli.failures import explain
from lawspeaker.cli.opening import open_hall

TRY_AGAIN = 75  # EX_TEMPFAIL: a mail server keeps the message, where any other failure would bounce it

app = typer.Typer(help="Mail that players send to their games.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def deliver(
    recipient: Annotated[str, typer.Option(help="The envelope's recipient, if no header names it.")] = "",
) -> None:
    """Deal with one raw message from standard input. A running server sends the answer."""
    from lawspeaker.mail.message import LARGEST

    raw = sys.stdin.buffer.read(LARGEST + 1)
    try:
        hall = open_hall()
        from lawspeaker.mail import configuration, inbox

        if not configuration.own_address():
            print("LAWSPEAKER_MAIL_ADDRESS is not set, so no DKIM signature will count.", file=sys.stderr)
        print(inbox.deliver(hall, raw, recipient))
    except Exception as error:
        print(f"Not delivered; try again later. {explain(error) or type(error).__name__}", file=sys.stderr)
        raise typer.Exit(TRY_AGAIN) from None
