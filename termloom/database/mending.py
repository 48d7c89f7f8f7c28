"""Finding damaged pages in a corpus file, and replacing the tables that can be rebuilt."""

from sqlite3 import Connection

DERIVED = ("analyses", "derived")


def find_damage(db: Connection, table: str | None = None) -> list[str]:
    """In the whole file or in one table. Some damage makes SQLite raise an error instead."""
    check = f'PRAGMA integrity_check("{table}")' if table else "PRAGMA integrity_check"
    return [fault for (fault,) in db.execute(check) if fault != "ok"]


def is_beyond_repair(db: Connection) -> bool:
    tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
    return any(find_damage(db, table) for (table,) in tables if table not in DERIVED)


def renew_derived(db: Connection) -> None:
    """Put empty tables in place of the derived ones, whose pages stay unused in the file until a VACUUM.

    DROP TABLE would follow their damaged pointers, and fail or free a page of another table.
    """
    theirs = f"FROM sqlite_schema WHERE tbl_name IN {DERIVED}"
    statements = db.execute(f"SELECT sql {theirs} AND sql IS NOT NULL ORDER BY rowid").fetchall()
    db.execute("PRAGMA writable_schema = ON")
    try:
        db.execute(f"DELETE {theirs}")
    finally:
        db.execute("PRAGMA writable_schema = RESET")
    for (statement,) in statements:
        db.execute(statement)
