"""A loss on every token: a lesson's scores say a few numbers, and the teacher's vectors say thousands."""

import threading

import torch
from torch import Tensor
from torch.nn.functional import normalize

# A mean follows about so many recent vectors, since the student's move.
_MEMORY = 50
# The map starts from nothing, so it must learn faster than the network.
_MAP_GAIN = 8.0


def new_map(student_width: int, teacher_width: int) -> torch.nn.Parameter:
    return torch.nn.Parameter(torch.zeros(student_width, teacher_width))


class Imitation:
    """Compares how vectors differ from the usual ones of their kind, such as those of one word.

    Which word it is needs no teaching, and would drown what its context adds.
    """

    def __init__(self, kinds: int, vector_map: Tensor) -> None:
        self._means = vector_map.new_zeros(kinds, sum(vector_map.shape))
        self._counts = vector_map.new_zeros(kinds)
        self._turn = threading.Lock()

    def loss(self, ours: Tensor, theirs: Tensor, kinds: Tensor, vector_map: Tensor) -> Tensor:
        """The share of the teacher's variance that a linear map of the student's vectors misses."""
        both = torch.cat([normalize(ours.float(), dim=-1), theirs.float()], dim=1)
        ours, theirs = (both - self._usual(both.detach(), kinds)).split(list(vector_map.shape), dim=1)
        mapped = _MAP_GAIN * (ours.to(vector_map.dtype) @ vector_map).float()
        return (mapped - theirs).square().sum() / theirs.detach().square().sum().clamp(min=1e-6)

    def _usual(self, vectors: Tensor, kinds: Tensor) -> Tensor:
        with self._turn:
            self._counts.clamp_(max=_MEMORY).index_add_(0, kinds, torch.ones_like(vectors[:, 0]))
            self._means.index_add_(0, kinds, (vectors - self._means[kinds]) / self._counts[kinds, None])
            return self._means[kinds]
