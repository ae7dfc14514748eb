"""Where games and accounts are kept. Call `open_database` before importing the other modules."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The data folder. It holds every game's secrets, so only its owner may enter it."""
    folder = Path(os.environ.get("LAWSPEAKER_HOME") or user_data_path("lawspeaker", appauthor=False)).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def open_database(settings: str = "lawspeaker.storage.settings", *, migrate: bool = True) -> None:
    """Start Django, and bring the database up to this release."""
    import django.conf
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor
    from filelock import FileLock

    os.environ["DJANGO_SETTINGS_MODULE"] = settings
    with FileLock(home() / "start.lock"):
        django.setup()
        if connection.vendor == "sqlite":
            django.conf.settings.SQLITE_FILE.touch(mode=0o600)
        from lawspeaker.storage import sql

        with sql.keeping_the_turn(sql.MIGRATING):  # against servers on other machines
            migrations = MigrationExecutor(connection)
            if migrate and migrations.migration_plan(migrations.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0)
