"""A copy of everything, taken at one moment while servers run, as one zip file."""

import os
import shutil
import sqlite3
import subprocess
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.db import connection

from lawspeaker.engine import Refusal
from lawspeaker.storage import home
from lawspeaker.storage.files import written_whole

KEY = "secret-key"


def back_up(path: Path) -> None:
    if not connection.introspection.table_names():  # a daily job with the wrong settings must not seem to work
        raise Refusal(f"Nothing is stored here. Give LAWSPEAKER_HOME, which is now {home()}, or DATABASE_URL.")
    with TemporaryDirectory(dir=home()) as folder:
        copy = Path(folder, connection.vendor)
        if connection.vendor == "sqlite":
            _copy_sqlite(settings.SQLITE_FILE, copy)
        else:
            _run_postgres("pg_dump", "--format=custom", "--compress=0", f"--file={copy}")
        with written_whole(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
            zipped.write(copy, copy.name)
            zipped.write(home() / KEY, KEY)


def restore(path: Path) -> None:
    """Into a database with no tables yet. The next command brings it up to this release."""
    if connection.introspection.table_names():
        raise Refusal("This database is in use. Restore into an empty one: set LAWSPEAKER_HOME or DATABASE_URL.")
    connection.close()
    with TemporaryDirectory(dir=home()) as folder:
        try:
            with ZipFile(path) as zipped:
                if KEY in zipped.namelist() and connection.vendor not in zipped.namelist():
                    raise Refusal("That backup is of another kind of database. Move games by `export` and `import`.")
                copy, key = (Path(zipped.extract(name, folder)) for name in (connection.vendor, KEY))
        except (BadZipFile, KeyError, zlib.error, EOFError):
            raise Refusal("That is no Lawspeaker backup, or it is damaged. Nothing was restored.") from None
        if connection.vendor == "sqlite":
            _copy_sqlite(copy, settings.SQLITE_FILE)
        else:
            _run_postgres("pg_restore", "--single-transaction", "--no-owner", "--no-privileges", str(copy))
        shutil.copyfile(key, home() / KEY)


def _copy_sqlite(source: Path, target: Path) -> None:
    # All pages in one step, which under WAL reads one moment and stops no writer.
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)


def _run_postgres(program: str, *arguments: str) -> None:
    from psycopg.conninfo import make_conninfo
    from psycopg.pq import Conninfo

    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    where = {name: value for name, value in connection.get_connection_params().items() if name in known and value}
    # Other users of the machine can read a program's arguments, but not its environment.
    secret = {"PGPASSWORD": where.pop("password")} if "password" in where else {}
    command = [program, "--no-password", f"--dbname={make_conninfo(**where)}", *arguments]
    done = subprocess.run(command, env=os.environ | secret, capture_output=True, text=True)
    if done.returncode:
        raise Refusal(f"{program} failed: {done.stderr.strip()}")
