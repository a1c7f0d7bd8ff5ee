"""Who stands better, by a small network over the features, fitted on self-play.

Each hidden unit sees the sides' sum and their difference. It counts once with the difference added
and against that once with it taken away, so that swapping the seats exactly negates the score.
"""

import json
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from snakeyard.ai.duel.search.features import SHARED_FEATURES, SIDE_FEATURES, Features
from snakeyard.ai.duel.search.lanes import load, positive_part, total
from snakeyard.ai.duel.search.scores import MAX_ESTIMATE, SCORE_PER_LOGIT
from snakeyard.compiled import kernel

UNITS = 32
WEIGHTS_FILE = Path(__file__).with_name("weights.json")

WEIGHTS = np.dtype(
    [
        ("difference", np.float32, (SIDE_FEATURES, UNITS)),
        ("sum", np.float32, (SIDE_FEATURES, UNITS)),
        ("shared", np.float32, (SHARED_FEATURES, UNITS)),
        ("bias", np.float32, (1, UNITS)),
        ("output", np.float32, (1, UNITS)),
    ]
)
Weights: TypeAlias = Any
"""A record of `WEIGHTS`."""


def read_weights(path: Path = WEIGHTS_FILE) -> Weights:
    weights = np.zeros(1, WEIGHTS)[0]
    for layer, values in json.loads(path.read_bytes()).items():
        weights[layer] = values
    return weights


@kernel
def estimate(features: Features, weights: Weights) -> int:
    """The score for seat 0."""
    common = load(weights.bias, 0)
    lead = common * 0
    for index in range(SIDE_FEATURES):
        first, second = features.sides[0, index], features.sides[1, index]
        common = common + load(weights.sum, index) * (first + second)
        lead = lead + load(weights.difference, index) * (first - second)
    for index in range(SHARED_FEATURES):
        common = common + load(weights.shared, index) * features.shared[index]
    units = positive_part(common + lead) - positive_part(common - lead)
    score = int(total(units * load(weights.output, 0)) * SCORE_PER_LOGIT)
    return max(-MAX_ESTIMATE, min(MAX_ESTIMATE, score))
