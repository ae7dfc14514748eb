"""The command that runs the site."""

import os
import socket
import sys
from contextlib import suppress
from typing import Annotated
from urllib.parse import urlsplit

import typer


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    public_url: Annotated[str | None, typer.Option(help="Where players reach the site, if by another address.")] = None,
) -> None:
    """Serve the site, and fire deadlines as they fall."""
    if public_url:
        public_url = _origin(public_url)
    elif host in ("0.0.0.0", "::"):
        raise typer.BadParameter("Give --public-url too, so that links can name this server.", param_hint="--host")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such address"
        print(f"Cannot listen on {host}, port {port}: {why}. Try another --port or --host.", file=sys.stderr)
        raise typer.Exit(1) from None
    address = f"[{host}]" if ":" in host else host
    url = os.environ["LAWSPEAKER_PUBLIC_URL"] = public_url or f"http://{address}:{listener.getsockname()[1]}"

    from lawspeaker import storage

    storage.open_database("lawspeaker.web.settings")
    from lawspeaker.web import server

    server.run(listener, url, ready=lambda: print(f"Lawspeaker is at {url}/", flush=True))


def _origin(typed: str) -> str:
    with suppress(ValueError):  # a stray bracket, or a port that is no number
        url = urlsplit(typed)
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and not url.path.strip("/") + url.query:
            # As a browser writes it, or its sockets would seem to come from another site.
            return f"{url.scheme}://{url.netloc.lower()}".removesuffix(":443" if url.scheme == "https" else ":80")
    raise typer.BadParameter(
        "Give a scheme and a host alone, like https://nomic.example.org", param_hint="--public-url"
    )
