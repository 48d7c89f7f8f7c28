"""Learning from a reviewer's decisions on pairs."""

import numpy as np

from termloom.arrays import Floats, Ints
from termloom.tagger.ranking.network import sigmoid

STIFFNESS = 80.0  # the penalty on the correction's weights: a few decisions move the scores a little
NEWTON_STEPS = 6


def learned_scores(logit: Floats, all_inputs: Floats, accepted: Ints, rejected: Ints) -> Floats:
    """The shipped classifier's scores, corrected by a logistic regression on the decided pairs. [pairs]"""
    # Acceptances alone say which pairs the reviewer looked at, and not what tells good from bad.
    if not len(accepted) or not len(rejected):
        return sigmoid(logit)
    decided = np.append(accepted, rejected)
    inputs, offset = all_inputs[decided].astype(np.float64), logit[decided]
    labels = np.arange(len(decided)) < len(accepted)
    weights, penalty = np.zeros(inputs.shape[1]), STIFFNESS * np.eye(inputs.shape[1])
    for _ in range(NEWTON_STEPS):
        chance = sigmoid(offset + inputs @ weights)
        # The floor keeps steps short where the classifier was sure and wrong.
        curvature = inputs.T * np.maximum(chance * (1 - chance), 0.1) @ inputs + penalty
        weights += np.linalg.solve(curvature, inputs.T @ (labels - chance) - penalty @ weights)
    return sigmoid(logit + all_inputs.astype(np.float32) @ weights.astype(np.float32))
