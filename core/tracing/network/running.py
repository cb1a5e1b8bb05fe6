"""Cutting histories into windows, and running a network over them in padded batches."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from core.base.progress import Progress
from core.tracing.model import Member, TracingModel
from core.tracing.network.akt import AKT, Asked
from core.tracing.steps import Histories, Probes, RatedSteps

# Steps in a batch when predicting: enough to hide Python, few enough to stay in the cache.
BATCH_STEPS = 1500


@contextmanager
def one_thread() -> Iterator[None]:
    """Tensors this small gain little from more threads, and stall when another core is busy."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def restore(model: TracingModel, member: Member) -> AKT:
    network = AKT(model.settings.variant, model.shape, model.syllabus)
    network.load_state_dict({name: torch.tensor(array) for name, array in member.weights.items()})
    return network.to(best_device()).eval()


def tensor(network: AKT, array: np.ndarray) -> Tensor:
    return torch.from_numpy(array).to(network.output.weight.device)


def asked_at(network: AKT, steps: RatedSteps, rows: np.ndarray) -> Asked:
    items = steps.items.take(rows.ravel())

    def known(codes: np.ndarray, count: int) -> Tensor:
        return tensor(network, np.where(codes < count, codes + 1, 0).astype(np.int64))

    return Asked(
        known(items.questions.reshape(rows.shape), network.question_count),
        tensor(network, items.concept_starts[:-1]),
        known(items.concept_codes, network.concept_count),
        tensor(network, steps.difficulty[rows]),
    )


def padded(firsts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows of each run, padded at the end by repeating its last, and which are real."""
    offsets = np.arange(max(lengths.max(), 1))
    rows = firsts[:, None] + np.minimum(offsets, lengths[:, None] - 1)
    return np.maximum(rows, 0), offsets < lengths[:, None]


def batches(lengths: np.ndarray, steps: int) -> list[np.ndarray]:
    """Groups of runs of like length, with about this many padded steps each."""
    order = np.argsort(-lengths, kind="stable")
    groups, done = [], 0
    while done < len(order):
        size = max(1, steps // int(lengths[order[done]]))
        groups.append(order[done : done + size])
        done += size
    return groups


@dataclass(frozen=True)
class Windows:
    """Stretches of history, each with the consecutive probes that it serves."""

    firsts: np.ndarray
    lengths: np.ndarray
    probe_starts: np.ndarray

    @classmethod
    def serving(
        cls, starts: np.ndarray, students: np.ndarray, positions: np.ndarray, window: int
    ) -> "Windows":
        """Windows overlap by half, so a step late in a history sees half a window or more.

        A step's window depends on its position alone, so later answers never move it.
        """
        stride = window // 2
        skipped = np.maximum(positions // stride - 1, 0) * stride
        new = (np.diff(students, prepend=-1) != 0) | (np.diff(skipped, prepend=-1) != 0)
        bounds = np.append(np.flatnonzero(new), len(students))
        last = bounds[1:] - 1
        return cls(starts[students[last]] + skipped[last], positions[last] - skipped[last], bounds)


def run_windows(network: AKT, histories: Histories, inputs: np.ndarray, rows: np.ndarray) -> Tensor:
    correct = tensor(network, histories.correct[rows].astype(np.int64))
    return network(asked_at(network, histories.steps, rows), correct, tensor(network, inputs[rows]))


@torch.no_grad()
def answer_logits(
    network: AKT, histories: Histories, inputs: np.ndarray, progress: Progress
) -> np.ndarray:
    """The network's output for every answer."""
    own = histories.as_probes()
    windows = Windows.serving(histories.starts, own.students, own.positions, network.window)
    logits = np.zeros(len(inputs), np.float32)
    for group in batches(windows.lengths + 1, BATCH_STEPS):
        progress.check()
        rows, real = padded(windows.firsts[group], windows.lengths[group] + 1)
        served = real & (rows >= windows.probe_starts[group, None])
        logits[rows[served]] = run_windows(network, histories, inputs, rows).cpu().numpy()[served]
    return logits


@torch.no_grad()
def _probe_batches(
    network: AKT, histories: Histories, probes: Probes, inputs: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray, Tensor, Tensor]]:
    windows = Windows.serving(histories.starts, probes.students, probes.positions, network.window)
    counts = np.diff(windows.probe_starts)
    for group in batches(windows.lengths + counts, BATCH_STEPS):
        past, _ = padded(windows.firsts[group], windows.lengths[group])
        rows, real = padded(windows.probe_starts[group], counts[group])
        steps = histories.starts[probes.students[rows]] + probes.positions[rows]
        logits, weights = network.probe(
            asked_at(network, histories.steps, past),
            tensor(network, histories.correct[past].astype(np.int64)),
            asked_at(network, probes.steps, rows),
            tensor(network, steps - windows.firsts[group, None]),
            tensor(network, inputs[rows]),
        )
        yield past, rows, real, logits, weights


def probe_logits(
    network: AKT, histories: Histories, probes: Probes, inputs: np.ndarray, progress: Progress
) -> np.ndarray:
    """The network's output for every probe."""
    logits = np.zeros(len(inputs), np.float32)
    for _, rows, real, found, _ in _probe_batches(network, histories, probes, inputs):
        progress.check()
        logits[rows[real]] = found.cpu().numpy()[real]
    return logits


def probe_attention(
    network: AKT, histories: Histories, probe: Probes, inputs: np.ndarray
) -> np.ndarray:
    """The retriever's weight on each answer for a single probe, averaged over the heads."""
    past, _, _, _, weights = next(_probe_batches(network, histories, probe, inputs))
    return np.bincount(past[0], weights[0, :, 0].mean(0).cpu().numpy(), len(histories.correct))
