"""The network against a slow, literal reading of the formulas in docs/tracing.md."""

import math

import numpy as np
import pytest
import torch

from core.tracing.model import Shape, Variant
from core.tracing.network.akt import AKT
from core.tracing.network.attention import monotonic_weights
from core.tracing.network.running import run_windows
from core.tracing.prediction import histories_of
from core.tracing.steps import Codebook


def softmax(values):
    powers = [math.exp(value - max(values)) for value in values]
    return [power / sum(powers) for power in powers]


def literal_weights(scores, t, theta):
    gamma = softmax(scores)
    distances = [math.sqrt((t - tau) * sum(gamma[tau + 1 :])) for tau in range(len(scores))]
    return softmax(
        [max(math.exp(-theta * d), 1e-5) * s for d, s in zip(distances, scores, strict=True)]
    )


def literal_block(block, keys, values, sees_itself):
    outputs = []
    key, value = (
        layer(vectors).unflatten(-1, (block.heads, -1))
        for layer, vectors in ((block.key, keys), (block.value, values))
    )
    for t in range(len(keys)):
        mixed, permitted = torch.zeros_like(key[0]), range(t + sees_itself)
        for head in range(block.heads):
            scores = [float(key[t, head] @ key[u, head]) / key.shape[-1] ** 0.5 for u in permitted]
            theta = math.log1p(math.exp(block.decay[head]))
            for tau, weight in enumerate(literal_weights(scores, t, theta)):
                mixed[head] += weight * value[tau, head]
        output = block.norm(keys[t] + block.out(mixed.flatten()))
        if block.feed_forward:
            output = block.second_norm(output + block.feed_forward(output))
        outputs.append(output)
    return torch.stack(outputs)


@pytest.mark.parametrize("sees_itself", [True, False])
def test_attention_weights_follow_the_formulas(sees_itself):
    torch.manual_seed(0)
    length, rates = 30, torch.tensor([0.1, 0.7, 9.0])
    scores = 2 * torch.randn(1, 3, length, length)
    steps = torch.arange(length).float()
    gaps = steps[:, None] - steps
    weights = monotonic_weights(scores, gaps.masked_fill(gaps < 1 - sees_itself, -1), rates)
    for head in range(3):
        for t in range(1, length):
            end = t + sees_itself
            expected = literal_weights(scores[0, head, t, :end].tolist(), t, rates[head])
            assert weights[0, head, t, :end].tolist() == pytest.approx(expected, abs=2e-4)
            assert not weights[0, head, t, end:].any()


def test_no_gradient_passes_through_the_distance():
    scores = torch.tensor([[[[0.5, -1.0, 2.0]]]], requires_grad=True)
    gaps = torch.tensor([2.0, 1.0, 0.0])
    monotonic_weights(scores, gaps, torch.ones(1))[..., 0].backward()
    gamma = softmax([0.5, -1.0, 2.0])
    decay = torch.tensor([-math.sqrt(2 * sum(gamma[1:])), -math.sqrt(gamma[2]), 0]).exp()
    expected = torch.autograd.grad((decay * scores).softmax(-1)[..., 0], scores)[0]
    assert torch.allclose(scores.grad, expected, atol=1e-6)


@pytest.mark.parametrize("variant", [Variant.AKT_R, Variant.AKT_NR])
@torch.no_grad()
def test_the_published_variants_follow_the_formulas(variant, class_model, class_log):
    torch.manual_seed(0)
    network = AKT(variant, Shape(8, 2, 16, (12, 6), 200, 0.05), class_model.syllabus).eval()
    for parameter in network.parameters():
        parameter.normal_(std=0.5)
    histories, length = histories_of(Codebook(class_model.syllabus, class_log)), 14
    xs, ys = [], []
    for answer in range(length):
        codes = [1 + class_log.concepts.index(name) for name in class_log.concepts_of(answer)]
        c, d = network.concepts.weight[codes].mean(0).chunk(2)
        g, h = network.responses.weight[int(class_log.correct[answer])].chunk(2)
        question = 1 + class_log.question_codes[answer]
        mu = network.mu.weight[question] if variant is Variant.AKT_R else 0
        xs.append(c + mu * d)
        ys.append(c + g + mu * (d + h))
    x, y = torch.stack(xs), torch.stack(ys)
    x_hat = literal_block(network.question_encoder, x, x, True)
    y_hat = literal_block(network.knowledge_encoder, y, y, True)
    state = literal_block(network.retriever, x_hat, y_hat, False)
    expected = network.output(network.head(torch.cat([state, x], -1)))[:, 0]
    found = run_windows(network, histories, np.zeros((length, 0)), np.arange(length)[None])[0]
    assert torch.allclose(found, expected, atol=1e-4)
