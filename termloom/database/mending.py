"""Finding damaged pages in a corpus file, and replacing the tables that can be rebuilt."""

from sqlite3 import Connection, DatabaseError

DERIVED = ("analyses", "derived")
_REREAD_SCHEMA = "PRAGMA writable_schema = RESET"


def find_damage(db: Connection, table: str | None = None) -> list[str]:
    """In the whole file or in one table. Some damage makes SQLite raise an error instead."""
    check = f'PRAGMA integrity_check("{table}")' if table else "PRAGMA integrity_check"
    return [fault for (fault,) in db.execute(check) if fault != "ok"]


def damaged_tables(db: Connection) -> set[str]:
    damaged = set()
    for (table,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
        try:
            is_sound = not find_damage(db, table)
        except DatabaseError:
            is_sound = False
        if not is_sound:
            damaged.add(table)
    return damaged


def renew_derived(db: Connection) -> None:
    """Put empty tables in place of the derived ones, whose pages stay unused in the file until a VACUUM.

    DROP TABLE would follow their damaged pointers, and fail or free a page of another table.
    """
    theirs = f"FROM sqlite_schema WHERE tbl_name IN {DERIVED}"
    statements = db.execute(f"SELECT sql {theirs} AND sql IS NOT NULL ORDER BY rowid").fetchall()
    try:
        db.execute("PRAGMA writable_schema = ON")
        db.execute(f"DELETE {theirs}")
        db.execute(_REREAD_SCHEMA)
        for (statement,) in statements:
            db.execute(statement)
    except BaseException:
        db.rollback()
        db.execute(_REREAD_SCHEMA)
        raise
