"""Train a duel policy on a CPU with NumPy alone, then let it play.

    python examples/train_duel.py train policy.npz
    snakeyard match "cmd:python examples/train_duel.py play policy.npz" house:random --games 20

The method is advantage actor-critic. The network has one hidden layer, sees a window around its
own head, and gives a preference for each move and the value of the position.
"""

from pathlib import Path

import gymnasium
import numpy as np
import typer
from numpy.lib.stride_tricks import sliding_window_view

from snakeyard.envs import play_policy
from snakeyard.envs.duel.view import MY_BODY, MY_HEAD, THEIR_BODY, THEIR_HEAD, WALLS

REACH = 5
SIDE = 2 * REACH + 1
INPUTS, HIDDEN, MOVES = 2 * SIDE * SIDE + 1, 128, 4
GAMES, STEPS_AN_UPDATE = 256, 8
DISCOUNT, TRACE, ENTROPY_BONUS, LEARNING_RATE = 0.98, 0.8, 0.01, 0.003
FOR_GOOD = 16
"""A segment this far from its tail looks like a wall."""

app = typer.Typer(add_completion=False)


def features(observations):
    """Around each head: how free each cell is, and where the other head is."""
    count, _, rows, cols = observations.shape
    segments = observations[:, MY_BODY] | observations[:, THEIR_BODY]
    blocked = (segments > 0) * (np.minimum(segments, FOR_GOOD) + FOR_GOOD)
    world = np.zeros((count, 2, rows + 2 * REACH, cols + 2 * REACH), np.uint8)
    inside = world[:, :, REACH:-REACH, REACH:-REACH]
    inside[:, 0] = 2 * FOR_GOOD * (1 - observations[:, WALLS]) - blocked
    inside[:, 1] = 2 * FOR_GOOD * observations[:, THEIR_HEAD]
    row, col = np.divmod(observations[:, MY_HEAD].reshape(count, -1).argmax(axis=1), cols)
    windows = sliding_window_view(world, (SIDE, SIDE), axis=(2, 3))[np.arange(count), :, row, col]
    inputs = np.ones((count, INPUTS), np.float32)  # The last stays 1, as the bias.
    inputs[:, :-1] = windows.reshape(count, -1) / np.float32(2 * FOR_GOOD)
    return inputs


def think(weights, inputs, masks):
    """The hidden layer, the chance of each move, and the value."""
    hidden = np.maximum(inputs @ weights[0], 0)
    outputs = hidden @ weights[1]
    logits = np.where(masks, outputs[:, :MOVES], -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, MOVES]


def rollouts(envs, weights, dice):
    """Play on for ever, giving a few steps of every game at a time."""
    observations, info = envs.reset(seed=int(dice.integers(2**32)))
    ended = np.zeros(GAMES, bool)
    while True:
        steps = []
        for _ in range(STEPS_AN_UPDATE):
            inputs = features(observations)
            hidden, chances, values = think(weights, inputs, info["action_mask"])
            actions = (chances / dice.exponential(size=chances.shape)).argmax(axis=1)
            played = ~ended  # The step after a game's end only begins the next.
            observations, rewards, ended, _, info = envs.step(actions)
            steps.append((inputs, hidden, chances, actions, played, values, rewards, ended))
        *_, last_values = think(weights, features(observations), info["action_mask"])
        yield *map(np.array, zip(*steps, strict=True)), last_values


def advantages(values, rewards, ended, next_values):
    """How much better than expected each move turned out."""
    result, later = np.zeros_like(values), 0
    for step in reversed(range(len(values))):
        carried = DISCOUNT * ~ended[step] * (next_values + TRACE * later)
        later = result[step] = rewards[step] + carried - values[step]
        next_values = values[step]
    return result


def gradients(weights, inputs, hidden, chances, actions, played, advantage):
    """Uphill: toward the moves that did well, some variety, and truer values."""
    surprise = -np.log(chances + 1e-9)
    variety = chances * (surprise - (chances * surprise).sum(axis=-1, keepdims=True))
    policy = advantage[..., None] * (np.eye(MOVES, dtype=np.float32)[actions] - chances)
    outputs = np.dstack([policy + ENTROPY_BONUS * variety, advantage / 2]) * played[..., None]
    inputs, hidden, outputs = (a.reshape(played.size, -1) for a in (inputs, hidden, outputs))
    return inputs.T @ ((outputs @ weights[1].T) * (hidden > 0)), hidden.T @ outputs


@app.command()
def train(policy: Path, updates: int = 20_000, opponent: str = "house:flood", seed: int = 0):
    dice = np.random.default_rng(seed)
    weights = [
        dice.normal(0, INPUTS**-0.5, (INPUTS, HIDDEN)).astype(np.float32),
        np.zeros((HIDDEN, MOVES + 1), np.float32),
    ]
    means, squares = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    envs = gymnasium.make_vec("snakeyard/Duel-v0", num_envs=GAMES, opponent=opponent)
    experience, results = rollouts(envs, weights, dice), []
    for update in range(1, updates + 1):
        *moves, values, rewards, ended, last_values = next(experience)
        slopes = gradients(weights, *moves, advantages(values, rewards, ended, last_values))
        rate = LEARNING_RATE * (1 - update / updates)
        for layer, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)  # Adam, without its correction of the first steps.
            square += 0.01 * (slope**2 - square + 1e-12)
            layer += rate * mean / np.sqrt(square)
        results.extend(rewards[ended])
        if update % 500 == 0:
            print(f"update {update}: {(np.mean(results) + 1) / 2:.1%} against {opponent}")
            results.clear()
    with policy.open("wb") as file:
        np.savez(file, *weights)


@app.command()
def play(policy: Path):
    with np.load(policy) as file:
        weights = list(file.values())

    def best_move(observation, mask):
        _, chances, _ = think(weights, features(observation[None]), mask[None])
        return chances.argmax()

    play_policy(best_move)


if __name__ == "__main__":
    app()
