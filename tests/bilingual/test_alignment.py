import itertools
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termloom.tagger.bilingual.alignment import Sentences, align_words, sentences
from termloom.tagger.bilingual.alignment.hmm import Jumps, forward_backward, jump_class


def test_posteriors_equal_the_sum_over_all_paths():
    generator, jumps = np.random.default_rng(0), Jumps()
    emission, null = generator.random((4, 4, 1), np.float32), generator.random((4, 1), np.float32)
    emission[3], emission[:, 3], null[3] = 0, 0, 1  # three words a side, then padding

    def weight(jump):
        return jumps.weights[jump_class(np.array(jump))]

    expected = np.zeros((4, 4))
    total = 0
    for path, is_null in itertools.product(*(itertools.product(range(n), repeat=3) for n in (3, 2))):
        chance = weight(path[0] + 1) * weight(3 - path[2])
        for step, place in enumerate(path):
            if is_null[step]:
                chance *= null[step, 0] * (step == 0 or place == path[step - 1])
            else:
                moves = weight(np.arange(3) - path[step - 1])
                chance *= emission[step, place, 0] * (moves[place] / moves.sum() if step else 1)
        total += chance
        expected[range(3), path] += chance * (1 - np.array(is_null))
    found = forward_backward(emission, null, np.array([3]), jumps)
    assert found[:, :, 0] == pytest.approx(expected / total, abs=1e-5)


@pytest.mark.parametrize("part_cells", [10**6, 20_000])
def test_a_shuffled_cipher_is_recovered(monkeypatch, part_cells):
    monkeypatch.setattr(sentences, "PART_CELLS", part_cells)
    chance = random.Random(0)
    numbers = [chance.sample(range(26), chance.randint(3, 8)) for _ in range(800)]
    source = Sentences.of([chr(97 + n) for n in row] for row in numbers)
    target = Sentences.of([chr(0x4E00 + n) for n in chance.sample(row, len(row))] for row in numbers)
    links = align_words(source, target)
    found = zip(source.word[links.source[links.chosen]], target.word[links.target[links.chosen]], strict=True)
    right = [ord(source.words[a]) - 97 == ord(target.words[b]) - 0x4E00 for a, b in found]
    assert sum(right) > 0.95 * max(len(right), len(source.word))


def test_a_very_long_pair_is_aligned_in_pieces():
    text = Sentences.of([[f"{n:x}" for n in range(1000)]])
    links = align_words(text, text)
    assert (links.source == links.target)[links.chosen].sum() > 950


WORDS = st.lists(st.sampled_from(["a", "b", "é", "\u0301"]), max_size=5)


@given(st.lists(st.tuples(WORDS, WORDS), max_size=6))
def test_links_stay_within_their_pair(pairs):
    source, target = Sentences.of(pair[0] for pair in pairs), Sentences.of(pair[1] for pair in pairs)
    with np.errstate(divide="raise", invalid="raise"):
        links = align_words(source, target)
    here = np.searchsorted(source.offsets, links.source, "right")
    assert here.tolist() == np.searchsorted(target.offsets, links.target, "right").tolist()
    assert ((links.strength > 0) & (links.strength < 1.001)).all()
