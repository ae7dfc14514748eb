"""The installed `lawspeaker` command, run as a user runs it."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

INSTALLED = Path(sys.executable).with_name("lawspeaker")


class Lawspeaker:
    servers_killed = 0

    def __init__(self, home, command=INSTALLED, database=None):
        self.command = command
        self.home = home
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("LAWSPEAKER", "DJANGO"))}
        self.environment = inherited | {"LAWSPEAKER_HOME": str(home), "DATABASE_URL": database or ""}
        self.server = None  # the process, while it serves

    @classmethod
    def beside_the_tests(cls):
        """On the test process's own database."""
        return cls(os.environ["LAWSPEAKER_HOME"], database=os.environ.get("DATABASE_URL"))

    def run(self, *arguments, stdin=None):
        command = [self.command, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, input=stdin, capture_output=True, text=True, timeout=100)

    def __call__(self, *arguments, stdin=None):
        done = self.run(*arguments, stdin=stdin)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    @contextmanager
    def serving(self, port=0):
        """The site's address. The server is killed with no warning, as a power cut would."""
        command = [self.command, "serve", "--port", str(port)]
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True) as server:
            self.server = server
            try:
                yield server.stdout.readline().split()[-1].rstrip("/")
            finally:
                Lawspeaker.servers_killed += 1
                server.kill()
