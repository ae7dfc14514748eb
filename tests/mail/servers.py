"""Real mail servers, on loopback."""

import getpass
import grp
import imaplib
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from email import message_from_bytes, policy
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller

from tests.stored_games import eventually

DOVECOT = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = no
default_login_user = {login_user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{folder}/home/mail
passdb {{
  driver = static
  args = password=secret
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/home
}}
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Smtp:
    """Keeps what it is sent, or hands it to `forward` if it is for the game."""

    def __init__(self, forward=None):
        self.port, self.forward = free_port(), forward
        self.received, self.refusals = [], {}

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if envelope.rcpt_tos[0].endswith("@games.example"):
            self.forward(envelope.content)
        else:
            self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    @contextmanager
    def running(self):
        controller = Controller(self, "127.0.0.1", self.port, server_hostname="games.example", ready_timeout=60)
        controller.start()
        try:
            yield self
        finally:
            controller.stop()


@contextmanager
def dovecot():
    """Its port, and a function that puts a message in the mailbox."""
    program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None:
        pytest.skip("This test needs Dovecot (Debian's dovecot-imapd).")
    is_root, port = os.getuid() == 0, free_port()
    user = pwd.getpwnam("dovecot" if is_root else getpass.getuser())

    def session():
        imap = imaplib.IMAP4("127.0.0.1", port, timeout=60)
        imap.login("nomic", "secret")
        return imap

    def append(raw):
        with session() as imap:
            assert imap.append("INBOX", None, None, raw)[0] == "OK"

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "home").mkdir()
        os.chown(folder / "home", user.pw_uid, user.pw_gid)
        names = {"user": user.pw_name, "login_user": "dovenull" if is_root else user.pw_name}
        group = grp.getgrgid(user.pw_gid).gr_name
        (folder / "conf").write_text(DOVECOT.format(folder=folder, port=port, group=group, **names))
        with subprocess.Popen([program, "-F", "-c", folder / "conf"]) as server:
            try:
                eventually(session).logout()
                yield port, append
            finally:
                server.terminate()
