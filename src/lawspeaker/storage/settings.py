"""Django's settings for the database alone. The site adds to them."""

import os
import secrets
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from lawspeaker.storage import home

_key_file = home() / "secret-key"
if not (_key_file.exists() and _key_file.stat().st_size):  # a first start on a full disk leaves it empty
    _key_file.touch(mode=0o600)
    _key_file.write_text(secrets.token_urlsafe(50))
SECRET_KEY = _key_file.read_text().strip()

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": home() / "lawspeaker.sqlite3"}
if _url := os.environ.get("DATABASE_URL"):
    try:
        _database = dict(dj_database_url.parse(_url))
    except ValueError:
        raise ImproperlyConfigured("DATABASE_URL should look like postgres://user:password@host/name") from None
_database |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if _database["ENGINE"].endswith("sqlite3"):
    # If it were made anew after being lost, the new file would take over the old one's log, and games would seem gone.
    SQLITE_FILE = Path(_database["NAME"]).resolve()
    _database["NAME"] = f"{SQLITE_FILE.as_uri()}?mode=rw"
    _database["OPTIONS"] = {
        # Under WAL only FULL syncs each commit, and on macOS only fullfsync reaches the disk itself.
        # With no limit, the log would stay as large as a backup or an import ever made it.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
        "PRAGMA journal_size_limit=64000000",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }
else:
    # Both ends give up on a silent machine within a minute. Else its locks would hold up its games for two hours.
    _database["OPTIONS"] = {
        "connect_timeout": 10,
        "keepalives_idle": 20,
        "keepalives_interval": 10,
        "keepalives_count": 3,
        "tcp_user_timeout": 50_000,
        "options": "-c tcp_keepalives_idle=20 -c tcp_keepalives_interval=10 -c tcp_keepalives_count=3",
        **_database.get("OPTIONS", {}),
    }
DATABASES = {"default": _database}

INSTALLED_APPS = ["django.contrib.contenttypes", "django.contrib.auth", "django.contrib.sessions", "lawspeaker.storage"]
AUTH_USER_MODEL = "storage.Account"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"
