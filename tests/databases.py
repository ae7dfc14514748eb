"""Under .ci/with-postgres, the tests run on PostgreSQL."""

import os
import uuid

POSTGRES = os.environ.get("LAWSPEAKER_POSTGRES")


def as_superuser(statement):
    import psycopg

    with psycopg.connect(f"{POSTGRES}/postgres", autocommit=True) as connection:
        connection.execute(statement)


def new_postgres_database():
    name = f"test_{uuid.uuid4().hex}"
    as_superuser(f"CREATE DATABASE {name}")
    return f"{POSTGRES}/{name}"
