"""One direction of the HMM alignment model (Vogel et al. 1996), for a batch of sentence pairs at once.

Each of the J emitted words comes from one of the I hidden words, or from the null word, which keeps the
position. The batch is the last axis of every array, so that each step is one matrix product.
"""

import numpy as np

from termloom.arrays import Floats, Ints

REACH = 12  # longer jumps share one weight


class Jumps:
    """How far the hidden position moves from one emitted word to the next, and the counts to learn it."""

    def __init__(self) -> None:
        distance = np.abs(np.arange(-REACH, REACH + 1) - 1)
        self.weights = (1 / (1 + distance) ** 1.5).astype(np.float32)  # [jumps] from -REACH to REACH
        self.counts = np.zeros(len(self.weights))

    def update(self) -> None:
        counts = self.counts + 20 * self.weights
        counts[[0, -1]] = counts[[1, -2]] * 0.7  # the last classes pool many jumps
        shares = counts / counts.sum()
        self.weights = (shares + 0.004).astype(np.float32)
        self.counts = np.zeros(len(shares))


def jump_class(jump: Ints) -> Ints:
    return np.clip(jump, -REACH, REACH) + REACH


def forward_backward(emission: Floats, null: Floats, lengths: Ints, jumps: Jumps) -> Floats:
    """The posterior of each link [J, I, B]. Adds the expected jumps to `jumps.counts`.

    `emission` [J, I, B] is 0 in the padding, `null` [J, B] is 1 there, and `lengths` [B] counts hidden words.
    """
    steps, states, _ = emission.shape
    places = np.arange(states)
    classes = jump_class(places[:, None] - places)  # [to, from]
    move = jumps.weights[classes]
    inside = (places[:, None] < lengths).astype(np.float32)  # [I, B]
    share = 1 / (move.T @ inside)  # [from, B] makes the moves within each sentence sum to 1

    leaving = np.empty(emission.shape, np.float32)  # the forward mass that moves on, before each step
    posterior = np.empty(emission.shape, np.float32)  # at first, the forward mass on real words
    scale = np.empty(null.shape, np.float32)
    forward = jumps.weights[jump_class(places + 1)][:, None] * inside
    forward /= forward.sum(axis=0)
    start = forward.copy()
    for step in range(steps):
        np.multiply(forward, share, out=leaving[step])
        np.multiply(move @ leaving[step] if step else start, emission[step], out=posterior[step])
        forward *= null[step]
        forward += posterior[step]
        scale[step] = 1 / forward.sum(axis=0)
        forward *= scale[step]

    backward = jumps.weights[jump_class(lengths - places[:, None])] * inside  # a last jump, past the end
    backward /= (forward * backward).sum(axis=0)
    moves = np.zeros((states, states), np.float32)  # [to, from]
    for step in reversed(range(steps)):
        backward *= scale[step]
        posterior[step] *= backward
        if step:
            arriving = backward * emission[step]
            moves += arriving @ leaving[step].T
            backward *= null[step]
            backward += (move.T @ arriving) * share
    jumps.counts += np.bincount(classes.ravel(), (moves * move).ravel(), len(jumps.counts))
    return posterior
