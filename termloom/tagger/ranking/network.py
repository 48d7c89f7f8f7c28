"""A network with one hidden layer, in numpy, and how it is fitted."""

from dataclasses import dataclass

import numpy as np

from termloom.arrays import Floats

REACH = 4  # standard deviations; inputs are clipped there, so that an odd corpus cannot push a score far


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


@dataclass
class Network:
    centre: Floats  # [inputs]
    spread: Floats  # [inputs]
    inner: Floats  # [inputs, units]
    inner_bias: Floats  # [units]
    outer: Floats  # [units, outputs]
    outer_bias: Floats  # [outputs]

    def standardise(self, inputs: Floats) -> Floats:
        scaled = inputs - self.centre
        scaled /= self.spread
        return np.clip(scaled, -REACH, REACH, out=scaled)

    def hidden(self, standardised: Floats) -> Floats:
        units = standardised @ self.inner
        units += self.inner_bias
        return np.maximum(units, 0, out=units)

    def logits(self, hidden: Floats) -> Floats:
        return hidden @ self.outer + self.outer_bias


@dataclass(frozen=True)
class Schedule:
    members: int = 4  # fitted apart and then averaged, which steadies the top of the list
    units: int = 32  # in each member
    steps: int = 3000
    batch: int = 256
    rate: float = 0.004
    decay: float = 0.5
    dropout: float = 0.15  # of the inputs
    seed: int = 0


def fit(inputs: Floats, targets: Floats, weights: Floats, schedule: Schedule) -> Network:
    """An ensemble, as one network. inputs [rows, inputs]; targets, from 0 to 1, and weights [rows, outputs].

    Rows are drawn by their first output's weight.
    """
    random = np.random.default_rng(schedule.seed)
    chance = weights[:, 0].astype(np.float64)
    shape = (schedule.members, schedule.steps, schedule.batch)
    draws = random.choice(len(inputs), shape, p=chance / chance.sum())
    seen = inputs[draws.ravel()[:50_000]].astype(np.float32)
    centre, spread = seen.mean(axis=0), np.maximum(seen.std(axis=0), 0.2)
    members = []
    for batches in draws:
        inner = random.standard_normal((len(centre), schedule.units), np.float32) / len(centre) ** 0.5
        outer = random.standard_normal((schedule.units, targets.shape[1]), np.float32) / schedule.units**0.5
        member = Network(centre, spread, inner, np.zeros_like(inner[0]), outer, np.zeros_like(outer[0]))
        optimiser = _AdamW([member.inner, member.inner_bias, member.outer, member.outer_bias], schedule)
        masks = random.random((8 * schedule.batch, len(centre))) >= schedule.dropout
        masks = (masks / (1 - schedule.dropout)).astype(np.float32)
        for rows in batches:
            kept = masks[random.integers(len(masks) - len(rows)) :][: len(rows)]
            batch = member.standardise(inputs[rows]) * kept
            optimiser.step(_gradients(member, batch, targets[rows], weights[rows] / weights[rows, :1]))
        members.append(member)
    return Network(
        centre,
        spread,
        np.hstack([member.inner for member in members]),
        np.hstack([member.inner_bias for member in members]),
        np.vstack([member.outer for member in members]) / len(members),
        np.mean([member.outer_bias for member in members], axis=0),
    )


def _gradients(network: Network, batch: Floats, targets: Floats, weights: Floats) -> list[Floats]:
    """Of the mean cross-entropy, in the order of the network's fields."""
    hidden = network.hidden(batch)
    error = (sigmoid(network.logits(hidden)) - targets) * weights / len(batch)
    back = (error @ network.outer.T) * (hidden > 0)
    return [batch.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(axis=0)]


class _AdamW:
    """Loshchilov and Hutter 2019, with a rate that warms up and then falls to zero."""

    def __init__(self, parameters: list[Floats], schedule: Schedule) -> None:
        self._state = [(values, np.zeros_like(values), np.zeros_like(values)) for values in parameters]
        self._schedule = schedule
        self._steps = 0

    def step(self, gradients: list[Floats]) -> None:
        self._steps += 1
        rate = self._schedule.rate * min(self._steps / 50, 1 - (self._steps - 1) / self._schedule.steps)
        for (values, mean, square), gradient in zip(self._state, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 + 1e-16 - square)
            if values.ndim > 1:
                values *= 1 - rate * self._schedule.decay
            values -= rate * mean / np.sqrt(square)
