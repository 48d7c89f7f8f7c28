"""What templates can call."""

from flask import Flask

from termloom import limits
from termloom.navigator.addresses import query_with, term_key
from termloom.navigator.tei_html import to_html


def install(app: Flask) -> None:
    app.jinja_env.filters.update(number=number, counted=counted, dated=dated, to_html=to_html)
    app.jinja_env.globals.update(query_with=query_with, term_key=term_key, limits=limits)


def number(value: float) -> str:
    """12,345 or 0.123: whole numbers in full, others to about three figures."""
    return f"{value:,.0f}" if value == int(value) or abs(value) >= 100 else f"{value:.3g}"


def counted(amount: int, singular: str, plural: str | None = None) -> str:
    """'1 document', '2,000 documents'."""
    return f"{amount:,} {singular if amount == 1 else plural or singular + 's'}"


def dated(moment: str) -> str:
    """An ISO 8601 time in UTC, to the minute."""
    return f"{moment[:10]} {moment[11:16]} UTC"
