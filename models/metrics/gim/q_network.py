"""GIM's recurrent Q-network (Liu and Schulte 2018), trained by Sarsa(λ) and cross-fitted by game."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import nn

from models.learning.folds import cross_fit_folds, require_other_games
from models.metrics import Run, Valuation
from models.metrics.gim.sarsa import Steps, impacts, lambda_returns, steps_of
from models.season import Season

_FOLDS = 3
_EPOCHS = 16
_HIDDEN = 48
_BATCH = 256
_DECAY = 0.9  # λ: goals are some fifty actions apart, too far for one-step targets in a few passes
_LEARNING_RATE = 3e-3


class QNetwork(nn.Module):
    def __init__(self, n_features: int, base_rates: np.ndarray) -> None:
        super().__init__()
        self.memory = nn.LSTM(n_features, _HIDDEN, batch_first=True)
        self.hidden = nn.Linear(_HIDDEN, _HIDDEN)
        self.output = nn.Linear(_HIDDEN, 3)
        # Starting from the base rates spares the bootstrap many passes.
        nn.init.zeros_(self.output.weight)
        self.output.bias.data = torch.tensor(np.log(base_rates), dtype=torch.float32)

    def forward(self, traces: torch.Tensor) -> torch.Tensor:
        """(B, L, F) -> (B, L, 3) logits of Q."""
        return self.output(torch.relu(self.hidden(self.memory(traces)[0])))


def value_actions(season: Season, seed: int, run: Run) -> Valuation:
    require_other_games(season.events["game"].to_numpy()[season.is_action], "GIM")
    steps = steps_of(season)
    q = np.zeros((len(steps.game), 3), "f4")
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # the same sums on any machine; the batches are too small to gain from more
    try:
        for fold, (train, score) in enumerate(cross_fit_folds(steps.game, _FOLDS)):
            network = _train(steps, train, seed, fold, run)
            q[score] = _predict(network, steps, score)[score]
    finally:
        torch.set_num_threads(threads)

    impact = np.full(len(season.events), np.nan)
    impact[steps.event] = impacts(q, steps.sign, steps.steps_left)
    outcome = steps.outcome[~steps.goal]
    given = q[~steps.goal][np.arange(len(outcome)), outcome]
    summary = {
        "held_out_log_loss": float(-np.log(np.maximum(given, 1e-9)).mean()),
        "base_rate_log_loss": float(-np.log(_base_rates(outcome)[outcome]).mean()),
    }
    return Valuation(impact, season.event_types(), summary=summary)


def _train(steps: Steps, use: np.ndarray, seed: int, fold: int, run: Run) -> QNetwork:
    """Each pass regresses Q on targets from the network as the pass found it."""
    random = np.random.default_rng([seed, fold])
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(int(random.integers(2**32)))
        network = QNetwork(steps.features.shape[1], _base_rates(steps.outcome[use]))
    optimiser = torch.optim.AdamW(network.parameters(), _LEARNING_RATE, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, _EPOCHS)
    for epoch in range(_EPOCHS):
        run.stage("training the Q-network", fold * _EPOCHS + epoch, _FOLDS * _EPOCHS)
        target = lambda_returns(_predict(network, steps, use), steps.outcome, steps.steps_left, _DECAY)
        for batch in _batches(steps, use, _BATCH, random):
            taught = (batch >= 0) & ~steps.goal[batch]
            logits = network(torch.from_numpy(steps.features[batch]))[torch.from_numpy(taught)]
            loss = nn.functional.cross_entropy(
                logits, torch.from_numpy(target[batch[taught]]), reduction="sum"
            )
            optimiser.zero_grad()
            (loss / _BATCH).backward()
            optimiser.step()
        schedule.step()
    return network


@torch.no_grad()
def _predict(network: QNetwork, steps: Steps, use: np.ndarray) -> np.ndarray:
    """(N, 3) Q of the steps in `use`. That of a goal is certain."""
    q = np.zeros((len(use), 3), "f4")
    for batch in _batches(steps, use, 4 * _BATCH, np.random.default_rng(0)):
        chances = network(torch.from_numpy(steps.features[batch])).softmax(-1).numpy()
        q[batch[batch >= 0]] = chances[batch >= 0]
    q[steps.goal] = np.eye(3)[steps.outcome[steps.goal]]
    return q


def _batches(steps: Steps, use: np.ndarray, size: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    """(B, L) shuffled traces. Lengths are mixed, since a trace's length tells how its play ended."""
    traces = random.permutation(steps.traces[use[steps.traces[:, 0]]])
    for start in range(0, len(traces), size):
        yield traces[start : start + size]


def _base_rates(outcome: np.ndarray) -> np.ndarray:
    return (np.bincount(outcome, minlength=3) + 1) / (len(outcome) + 3)
