"""What the networks are asked to get right."""

import torch
from torch import Tensor
from torch.nn.functional import smooth_l1_loss, softplus

from whichsense.ranking.encoder_input import SCALE
from whichsense.training.encoder.batches import Batch

_ABSENT = -1e4
_VALIDITY_WEIGHT = 0.25
_TEMPERATURE = 2.0
_LEVEL_WEIGHT = 0.1


def log_odds(contexts: Tensor, definitions: Tensor, bias: Tensor, batch: Batch) -> Tensor:
    cosines = (contexts.float() @ definitions.float().T).gather(1, batch.columns)
    return SCALE * (cosines - 0.5 + bias.float()) + batch.log_prior


def answer_loss(scores: Tensor, batch: Batch) -> Tensor:
    """Rank the right sense first, and call it valid and the rest invalid.

    The second part pins the scores' level, so that senses of different dictionaries can be compared.
    """
    right = _total(scores, batch.right)
    # The answer says nothing of the other dictionary's senses.
    rivals = batch.offered & (batch.offered & batch.right).any(dim=-1, keepdim=True)
    wrong = _total(scores, rivals.any(dim=0) & ~batch.right)
    losses = softplus(wrong - right) + _VALIDITY_WEIGHT * (softplus(-right) + softplus(wrong))
    return (losses * batch.right.any(dim=1)).mean()


def teacher_loss(scores: Tensor, taught: Tensor, batch: Batch) -> Tensor:
    """Within each dictionary, follow the teacher's whole ranking, and its level."""
    ours, theirs = (
        (each / _TEMPERATURE).masked_fill(~batch.offered, _ABSENT).log_softmax(dim=-1)
        for each in (scores, taught)
    )
    divergence = _TEMPERATURE**2 * (theirs.exp() * (theirs - ours)).sum(dim=-1)
    level = smooth_l1_loss(_total(scores, batch.offered), _total(taught, batch.offered), reduction="none")
    is_offered = batch.offered.any(dim=-1)
    return ((divergence + _LEVEL_WEIGHT * level) * is_offered).sum() / is_offered.sum()


def is_right(scores: Tensor, batch: Batch) -> Tensor:
    best = scores.masked_fill(~batch.offered.any(dim=0), _ABSENT).argmax(dim=1, keepdim=True)
    return batch.right.gather(1, best)[:, 0]


def _total(scores: Tensor, mask: Tensor) -> Tensor:
    return torch.where(mask, scores, _ABSENT).logsumexp(dim=-1)
