from dataclasses import dataclass

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from termloom.arrays import offsets_of, owners, ranges
from termloom.database import derived
from termloom.database.packing import pack, unpack
from termloom.database.store import Store


@dataclass
class Inner:
    values: dict[str, np.ndarray]


@dataclass
class Outer:
    inner: Inner | None
    words: list[str]
    count: int


ARRAYS = arrays.arrays(
    st.sampled_from(["i1", "u2", "i8", "f4", "?"]), arrays.array_shapes(min_side=0, max_dims=2)
)
TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\0"))


@given(st.dictionaries(TEXTS, ARRAYS), st.lists(TEXTS), st.integers())
def test_unpacking_gives_back_what_was_packed(values, words, count):
    back = unpack(Outer, pack(Outer(Inner(values), words, count)))
    assert (back.words, back.count, list(back.inner.values)) == (words, count, list(values))
    for name, array in values.items():
        np.testing.assert_array_equal(back.inner.values[name], array, strict=True)


@given(st.lists(st.binary(max_size=30), min_size=1, max_size=3))
def test_derived_data_is_the_last_that_was_saved_under_its_key(monkeypatch, versions):
    monkeypatch.setattr(derived, "PART_SIZE", 7)
    store = Store(None)
    for key, data in enumerate(versions):
        derived.save(store, "name", str(key), data)
    assert (
        derived.load(store, "name", str(len(versions) - 1))
        == derived.load(store, "name", None)
        == versions[-1]
    )
    assert derived.load(store, "name", str(len(versions) - 2)) is None


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 5))))
def test_runs_agree_with_loops(runs):
    starts, counts = np.array(runs, np.int64).reshape(-1, 2).T
    assert ranges(starts, counts).tolist() == [start + i for start, count in runs for i in range(count)]
    assert owners(offsets_of(counts)).tolist() == [
        run for run, (_, count) in enumerate(runs) for _ in range(count)
    ]
