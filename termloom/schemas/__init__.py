"""RELAX NG for the markup that Termloom adds to TEI."""

from functools import cache
from pathlib import Path

from lxml import etree

from termloom.tei import parse_xml

SCHEMA = Path(__file__).with_name("termloom.rng")
MOST_FAULTS = 5  # the rest follow from the first ones


@cache
def _grammar() -> bytes:
    return SCHEMA.read_bytes()


def validate(xml: bytes) -> list[str]:
    """The faults of a tagged document or corpus, with or without measures. None if it is valid."""
    schema = etree.RelaxNG(parse_xml(_grammar()))  # its error log is not for threads to share
    if schema.validate(parse_xml(xml)):
        return []
    return [f"line {error.line}: {error.message}" for error in schema.error_log][:MOST_FAULTS]
