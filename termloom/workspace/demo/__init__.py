"""A small corpus on wind energy, in four languages, to try Termloom on. Its texts are model-written."""

from pathlib import Path

from termloom.corpusbuilder import Source

NAME = "Wind energy (demo)"
MAIN_LANGUAGE = "en"


def demo_sources() -> list[Source]:
    return [Source(path.name, path) for path in sorted(Path(__file__).with_name("texts").glob("*.md"))]
