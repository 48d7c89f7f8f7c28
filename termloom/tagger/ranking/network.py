"""A small feed-forward network in numpy, and how it is fitted."""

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
    weights: list[Floats]  # [ins, outs] for each layer
    biases: list[Floats]  # [outs] for each layer

    def standardise(self, inputs: Floats) -> Floats:
        scaled = inputs - self.centre
        scaled /= self.spread
        return np.clip(scaled, -REACH, REACH, out=scaled)

    def layers(self, standardised: Floats) -> list[Floats]:
        """The inputs, each hidden layer's values, and the logits. [rows, units] each"""
        values = [standardised]
        for weights, bias in zip(self.weights, self.biases, strict=True):
            layer = values[-1] @ weights
            layer += bias
            values.append(layer if weights is self.weights[-1] else np.maximum(layer, 0, out=layer))
        return values


@dataclass(frozen=True)
class Schedule:
    hidden: tuple[int, ...] = (64, 32)
    steps: int = 2000
    batch: int = 256
    rate: float = 0.004
    decay: float = 0.2
    dropout: float = 0.15  # of the inputs
    seed: int = 0


def fit(inputs: Floats, targets: Floats, weights: Floats, schedule: Schedule) -> Network:
    """Minimise cross-entropy with AdamW. Rows are drawn by their first output's weight.

    inputs [rows, inputs]; targets, from 0 to 1, and weights [rows, outputs].
    """
    random = np.random.default_rng(schedule.seed)
    chance = weights[:, 0] / weights[:, 0].sum(dtype=np.float64)
    batches = random.choice(len(inputs), (schedule.steps, schedule.batch), p=chance / chance.sum())
    seen = inputs[batches[:100].ravel()].astype(np.float32)
    sizes = [inputs.shape[1], *schedule.hidden, targets.shape[1]]
    network = Network(
        seen.mean(axis=0),
        np.maximum(seen.std(axis=0), 0.2),
        [
            random.normal(0, n**-0.5, (n, m)).astype(np.float32)
            for n, m in zip(sizes, sizes[1:], strict=False)
        ],
        [np.zeros(m, np.float32) for m in sizes[1:]],
    )
    parameters = network.weights + network.biases
    means, squares = ([np.zeros_like(parameter) for parameter in parameters] for _ in range(2))
    masks = random.random((8 * schedule.batch, sizes[0])) >= schedule.dropout
    masks = (masks / (1 - schedule.dropout)).astype(np.float32)
    for step, rows in enumerate(batches, 1):
        kept = masks[random.integers(len(masks) - len(rows)) :][: len(rows)]
        values = network.layers(network.standardise(inputs[rows].astype(np.float32)) * kept)
        error = (sigmoid(values[-1]) - targets[rows]) * weights[rows] / weights[rows, :1] / len(rows)
        rate = schedule.rate * min(step / 50, 1 - (step - 1) / schedule.steps)
        gradients = _gradients(network, values, error.astype(np.float32))
        for parameter, gradient, mean, square in zip(parameters, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 + 1e-16 - square)
            if parameter.ndim > 1:
                parameter *= 1 - rate * schedule.decay
            parameter -= rate * mean / np.sqrt(square)
    return network


def _gradients(network: Network, values: list[Floats], error: Floats) -> list[Floats]:
    """Of the weights, then of the biases, by backpropagation."""
    weights, biases = [], []
    for depth in reversed(range(len(network.weights))):
        weights.append(values[depth].T @ error)
        biases.append(error.sum(axis=0))
        if depth:
            error = (error @ network.weights[depth].T) * (values[depth] > 0)
    return weights[::-1] + biases[::-1]
