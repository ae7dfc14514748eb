"""The command that runs the site."""

import os
import socket
import sys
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
        parts = urlsplit(public_url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or parts.query:
            raise typer.BadParameter(
                "Give a scheme and a host alone, like https://nomic.example.org", param_hint="--public-url"
            )
        public_url = f"{parts.scheme}://{parts.netloc.lower()}"
    elif host in ("0.0.0.0", "::"):
        raise typer.BadParameter("Give --public-url too, so that links can name this server.", param_hint="--host")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        print(
            f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}. Try another --port.",
            file=sys.stderr,
        )
        raise typer.Exit(1) from None
    address = f"[{host}]" if ":" in host else host
    url = os.environ["LAWSPEAKER_PUBLIC_URL"] = public_url or f"http://{address}:{listener.getsockname()[1]}"

    from lawspeaker import storage

    storage.open_database("lawspeaker.web.settings")
    from lawspeaker.web import server

    server.run(listener, url, ready=lambda: print(f"Lawspeaker is at {url}/", flush=True))
