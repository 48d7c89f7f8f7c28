"""Where the characters of a document's running text lie in its XML."""

import re
from functools import cached_property

import numpy as np

from termloom.arrays import Ints, offsets_of
from termloom.tagger.markup.reading import Reading

_ENTITY = re.compile(r"&#?\w+;")


class Places:
    def __init__(self, reading: Reading) -> None:
        self.outline = reading.outline
        self.offsets = np.array(reading.run_offsets)  # [runs + 1] into Text.string
        self.start = np.array(reading.runs.start, np.int64)  # [runs] into Outline.xml
        self.end = np.array(reading.runs.end, np.int64)  # [runs]
        self.node = np.array(reading.runs.node, np.int64)  # [runs] -1 for a separator

    @cached_property
    def tags(self) -> Ints:
        """Where each tag, comment and instruction starts and ends, in order. [2, tags]"""
        outline = self.outline
        tags = np.array([outline.start + outline.content_end, outline.content_start + outline.end])
        return np.sort(tags[:, tags[0] < tags[1]], axis=1)

    def run_at(self, offsets: Ints) -> Ints:
        """The run that holds the character at each offset of the text."""
        return np.searchsorted(self.offsets, offsets, side="right") - 1

    def xml_starts(self, starts: Ints) -> Ints:
        """The offsets into the XML at which these ranges of the text start."""
        run = self.run_at(starts)
        return self.start[run] + starts - self.offsets[run]

    def xml_ends(self, ends: Ints) -> Ints:
        run = self.run_at(ends - 1)
        return self.end[run] - (self.offsets[run + 1] - ends)

    def in_string_value(self, xml_offsets: Ints) -> Ints:
        """Offsets into the XML, as offsets into all of its text nodes joined (XPath's `string(/)`)."""
        outline, (tag_starts, tag_ends) = self.outline, self.tags
        entities = np.array([match.span() for match in _ENTITY.finditer(outline.xml)], np.int64)
        entities = entities.reshape(-1, 2)
        in_text = entities[:, 0] >= tag_ends[np.searchsorted(tag_starts, entities[:, 0]) - 1]
        ends = np.concatenate([tag_ends, entities[in_text, 1]])
        sizes = np.concatenate([tag_ends - tag_starts, np.diff(entities[in_text])[:, 0] - 1])
        order = np.argsort(ends)
        return xml_offsets - offsets_of(sizes[order])[np.searchsorted(ends[order], xml_offsets, side="right")]
