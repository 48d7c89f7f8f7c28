"""Gradient descent in numpy, so that training a language needs no other library."""

import numpy as np

from termloom.arrays import Floats, Ints

_FEW = 4


class Weights:
    """An array that learns by Adam with weight decay (Loshchilov and Hutter 2019)."""

    def __init__(self, value: Floats, decay: float = 0.0) -> None:
        self.value: Floats = value.astype(np.float32)
        self._decay = decay
        self._mean: Floats = np.zeros_like(self.value)
        self._square: Floats = np.zeros_like(self.value)
        self._steps = 0

    def learn(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * (gradient * gradient - self._square)
        correction = (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        self.value *= 1 - rate * self._decay
        self.value -= rate * correction * self._mean / (np.sqrt(self._square) + 1e-6)


class Vectors:
    """A vector for each feature. An item is the sum of its features' vectors; row 0 stays zero."""

    def __init__(self, features: int, width: int, caution: float) -> None:
        self.value = np.zeros((features + 1, width), np.float32)
        self._square = np.full(features + 1, caution, np.float32)  # keeps the first steps short

    def sum(self, rows: Ints) -> Floats:
        """[features of an item, items] -> [items, width]"""
        return self.value.take(rows, axis=0).sum(axis=0)

    def learn(self, rows: Ints, gradient: Floats, rate: float) -> None:
        """AdaGrad, with one step size for each vector."""
        used, total = _sum_by_row(rows, gradient)
        self._square[used] += np.einsum("ij,ij->i", total, total) / total.shape[1]
        total *= (rate / np.sqrt(self._square[used]))[:, None]
        self.value[used] -= total


def _sum_by_row(rows: Ints, gradient: Floats) -> tuple[Ints, Floats]:
    """The distinct rows but 0, and for each the sum of the gradients of the items that have it."""
    items = rows.shape[1]
    pairs = np.sort((rows.astype(np.int64) * items + np.arange(items))[rows > 0])
    row, item = np.divmod(pairs, items)
    starts = np.flatnonzero(np.diff(row, prepend=0))
    counts = np.diff(starts, append=len(row))
    total = gradient.take(item[starts], axis=0)
    # numpy.add.at is slow: rare rows add their items in turn, and common ones in one matrix product.
    for turn in range(1, _FEW):
        rare = np.flatnonzero((counts > turn) & (counts <= _FEW))
        total[rare] += gradient.take(item[starts[rare] + turn], axis=0)
    common = counts > _FEW
    has = np.zeros((common.sum(), items), np.float32)
    has[np.repeat(np.arange(len(has)), counts[common]), item[np.repeat(common, counts)]] = 1
    total[common] = has @ gradient
    return row[starts], total


class Dropout:
    """Masks that zero a share of the values and scale up the rest, cut from one long random run."""

    def __init__(self, share: float, random: np.random.Generator) -> None:
        self._random = random
        self._run = ((random.random(2**18) >= share) / (1 - share)).astype(np.float32)

    def mask(self, shape: tuple[int, ...]) -> Floats:
        size = int(np.prod(shape))
        if size >= len(self._run):
            return np.resize(self._run, shape)
        start = self._random.integers(len(self._run) - size)
        return self._run[start : start + size].reshape(shape)


def softmax(scores: Floats) -> Floats:
    """Each row's scores as probabilities, in place."""
    scores -= scores.max(axis=1, keepdims=True)
    np.exp(np.maximum(scores, -30, out=scores), out=scores)  # denormal numbers are very slow
    scores /= scores.sum(axis=1, keepdims=True)
    return scores


def choice_gradient(scores: Floats, right: Ints, smoothing: float = 0.0) -> Floats:
    """The gradient of the cross-entropy, in place. Rows whose answer is -1 teach nothing."""
    gradient = softmax(scores)
    gradient[np.arange(len(right)), right] -= 1 - smoothing
    gradient -= smoothing / scores.shape[1]
    gradient[right < 0] = 0
    return gradient


def with_ones(rows: Floats) -> Floats:
    """A last column of ones, which the last row of a weight matrix turns into a bias."""
    return np.concatenate([rows, np.ones((len(rows), 1), np.float32)], axis=1)
