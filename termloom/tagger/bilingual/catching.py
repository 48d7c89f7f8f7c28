"""The pipeline from baits to scored pairs."""

from collections.abc import Sequence

import numpy as np

from termloom.arrays import Ints, offsets_of
from termloom.tagger.bilingual import filters
from termloom.tagger.bilingual.chunks import Chunker
from termloom.tagger.bilingual.classifier import Classifier, matrix
from termloom.tagger.bilingual.features import Describer
from termloom.tagger.bilingual.headwords import propose
from termloom.tagger.bilingual.occurrences import Occurrences
from termloom.tagger.bilingual.parallel import ParallelText
from termloom.tagger.bilingual.result import Caught
from termloom.tagger.bilingual.table import build_table, places_within
from termloom.tagger.bilingual.votes import collect_votes, twins

EXAMPLES, FORMS = 200, 20  # kept for each pair


class Catch:
    """All that the baits bring up from a text, before any learned model has a say."""

    def __init__(self, text: ParallelText, baits: Sequence[str], share: float = 1, seed: int = 0) -> None:
        """With `share`, only so many of the baits' occurrences count, drawn at random."""
        self.text, self.baits = text, list(baits)
        source, target = text.source, text.target
        words = source.read(baits)
        self.occurrences = Occurrences.find(source, self.baits, words, text.memory_sizes).sample(share, seed)
        chunks = Chunker(source.words, target.words, target.token, text.links).chunks(self.occurrences.spans)
        table = build_table(self.occurrences, chunks, target, text.candidates)
        self.votes = collect_votes(table, self.occurrences, target)
        self.table = table.merged(twins(table, self.votes))
        self.proposals = propose(self.table, self.votes, self.occurrences, target)

        usual = self.proposals.pick(self.proposals.features["is usual"])
        describer = Describer(self.table, self.occurrences, source, target, words)
        self.features = describer.features(self.baits, [self.proposals.spellings[each] for each in usual])
        partial = filters.is_partial(self.features, describer.nesting)
        self.passes = filters.passes(self.features, self.table.bait, partial)  # [pairs]
        self.is_rendering = filters.is_rendering(self.features, describer.nesting, partial)  # [pairs]

    def score(self, classifier: Classifier) -> Caught:
        """The pairs that pass the filters, and the rarer renderings, each bait's best first."""
        spellings = self._spell(classifier)
        inputs = classifier.scorer.standardise(matrix(self.features, classifier.pair_features))
        logit = classifier.logits(inputs)
        order = np.lexsort((-logit, ~self.passes, self.table.bait))
        order = order[(self.passes | self.is_rendering)[order]]
        firsts: dict[tuple[int, str], int] = {}  # two pairs may have come to the same spelling
        for pair in order.tolist():
            firsts.setdefault((int(self.table.bait[pair]), spellings[pair].lower()), pair)
        pairs = np.array(list(firsts.values()), np.int64)
        example_offsets, examples = self._examples(pairs)
        return Caught(
            baits=self.baits,
            bait_frequency=np.bincount(self.occurrences.spans.owner, minlength=len(self.baits)),
            bait=self.table.bait[pairs],
            targets=[spellings[pair] for pair in pairs],
            forms=self._forms(pairs),
            frequency=np.bincount(self.table.pair, minlength=len(self.table))[pairs],
            direct=self.features["direct probability"][pairs].astype(np.float32),
            inverse=self.features["inverse probability"][pairs].astype(np.float32),
            is_rare=~self.passes[pairs],
            is_rendering=self.is_rendering[pairs],
            logit=logit[pairs],
            inputs=inputs[pairs].astype(np.float16),
            example_offsets=example_offsets,
            examples=examples,
        )

    def _spell(self, classifier: Classifier) -> list[str]:
        """A target keeps the text's capitals where it translates a name and has them inside a sentence."""
        proposals, baits = self.proposals, self.baits
        is_name = np.array([bait != bait.lower() for bait in baits], bool)[self.table.bait]
        is_name &= (self.features["stands out"] > 0.5) & (self.features["both stand out"] > 0.5)
        chosen = zip(classifier.spell(proposals).tolist(), is_name.tolist(), strict=True)
        return [(proposals.as_names if name else proposals.spellings)[proposal] for proposal, name in chosen]

    def _forms(self, pairs: Ints) -> list[str]:
        votes, size = self.votes, max(1, len(self.votes.spellings))
        keys, counts = np.unique(self.table.pair[votes.chunk] * size + votes.written, return_counts=True)
        forms: dict[int, list[str]] = {}
        for key in keys[np.argsort(-counts, kind="stable")].tolist():
            forms.setdefault(key // size, []).append(votes.spellings[key % size])
        return ["\n".join(forms[pair][:FORMS]) for pair in pairs.tolist()]

    def _examples(self, pairs: Ints) -> tuple[Ints, Ints]:
        """Each pair's clearest occurrences first."""
        chunks, place = self.table.chunks, np.full(len(self.table), -1)
        place[pairs] = np.arange(len(pairs))
        owner = place[self.table.pair]
        rank = places_within(owner, self.occurrences.weight[chunks.spans.owner] * chunks.purity.round(1))
        kept = np.flatnonzero((owner >= 0) & (rank < EXAMPLES))
        kept = kept[np.lexsort((rank[kept], owner[kept]))]
        there = chunks.spans[kept]
        here, source, target = self.occurrences.spans[there.owner], self.text.source, self.text.target
        columns = (
            source.words.run[here.start],
            *source.locate(here.start, here.end),
            *target.locate(there.start, there.end),
        )
        return offsets_of(np.bincount(owner[kept], minlength=len(pairs))), np.stack(
            columns, axis=1, dtype=np.int32
        )
