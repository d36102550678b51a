"""Load rows into a database, and score them with an exported expression."""

import os
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass

import duckdb
import psycopg
import pymysql
import pytest

from id3core.errors import InputError
from id3core.export import export

EMBEDDED = ("sqlite", "duckdb")
PORTS = {"postgresql": "ID3CORE_POSTGRESQL_PORT", "mysql": "ID3CORE_MARIADB_PORT"}


@dataclass
class Database:
    dialect: str
    cursor: object

    def quoted(self, name):
        quote = "`" if self.dialect == "mysql" else '"'
        return quote + name.replace(quote, quote * 2) + quote

    def load(self, names, rows, types=None):
        """Columns are text unless `types` says otherwise."""
        columns = [f"{self.quoted(name)} {(types or {}).get(name, 'TEXT')}" for name in names]
        self.cursor.execute("DROP TABLE IF EXISTS cases")
        self.cursor.execute(f"CREATE TEMPORARY TABLE cases (place INTEGER, {', '.join(columns)})")
        marks = f"({', '.join(['?' if self.dialect in EMBEDDED else '%s'] * (len(names) + 1))})"
        numbered = [(place, *row) for place, row in enumerate(rows)]
        for start in range(0, len(numbered), 500):
            batch = numbered[start : start + 500]
            values = [value for row in batch for value in row]
            self.cursor.execute(
                f"INSERT INTO cases VALUES {', '.join([marks] * len(batch))}", values
            )

    def score(self, expression):
        self.cursor.execute(f"SELECT {expression} AS prediction FROM cases ORDER BY place")
        return [prediction for (prediction,) in self.cursor.fetchall()]

    def predictions(self, model, probability=None):
        """By this database's dialect, and the same by the portable expression if there is one."""
        own = self.score(export(model, "sql", dialect=self.dialect, probability=probability))
        try:
            portable = export(model, "sql", probability=probability)
        except InputError as error:
            assert "--dialect" in str(error)
        else:
            assert self.dialect == "mysql" or self.score(portable) == own
        return own


@contextmanager
def connect(dialect):
    if dialect in PORTS and not os.environ.get(PORTS[dialect]):
        pytest.skip(f"no {dialect} server: run the tests under .ci/databases")
    if dialect == "sqlite":
        connection = sqlite3.connect(":memory:")
    elif dialect == "duckdb":
        connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    elif dialect == "postgresql":
        port = os.environ[PORTS[dialect]]
        connection = psycopg.connect(host="127.0.0.1", port=port, user="postgres", autocommit=True)
    else:
        port = int(os.environ[PORTS[dialect]])
        connection = pymysql.connect(host="127.0.0.1", port=port, user="root", autocommit=True)
        connection.query("CREATE DATABASE IF NOT EXISTS agreement CHARACTER SET utf8mb4")
        connection.select_db("agreement")
    with closing(connection):
        yield Database(dialect, connection.cursor())
