"""What the teacher and the student make of each lesson, worked out once for all the passes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import normalize
from tqdm import tqdm

from whichsense.parallel import in_order
from whichsense.ranking.encoder_input import PAD
from whichsense.training.encoder import losses
from whichsense.training.encoder.batches import Batch, Course
from whichsense.training.encoder.fit import fast_copy, save_whole
from whichsense.training.encoder.lessons import WORDNET, Array
from whichsense.training.encoder.network import Encoded, Network, pool

_TEXTS_A_STEP = 100
# The two err on different words, so their mean score is a better guide than the teacher's alone.
# The student has had far more of WordNet's lessons than the teacher.
_TEACHERS_SHARE_OF_WORDNET, _TEACHERS_SHARE_OF_WIKTIONARY = 0.45, 0.7


class Answers:
    """For these lessons and senses, both sorted. Each finished part is kept in `work`."""

    def __init__(
        self, teacher: Network, student: Network, course: Course, lessons: Array, senses: Array, work: Path
    ) -> None:
        self._course, self._lessons, self._senses = course, lessons, senses
        self._bias = (student.bias + teacher.bias).detach() / 2
        teacher, student = (fast_copy(each, course).eval() for each in (teacher, student))
        # The teacher reads no marks, so one pass over a sentence serves all the lessons in it.
        windows, window_of = course.contexts(lessons)[0].unique(dim=0, return_inverse=True)
        lengths = (windows != PAD).sum(dim=1)
        self._starts = (lengths.cumsum(0) - lengths)[window_of]

        def tokens(some: Tensor) -> Tensor:
            return normalize(teacher(some, torch.zeros_like(some)).tokens.float(), dim=-1)

        def definitions(network: Network, some: Array) -> Tensor:
            return network(*course.definitions(some)).vectors

        def kept(name: str, read: Callable[[Any], Tensor], texts: Tensor | Array) -> Tensor:
            file = work / f"{name}.pt"
            if not file.exists():
                save_whole(_read_all(name, read, texts), file)
            return torch.load(file, course.device, mmap=True)

        self._definitions = kept("teacher-definitions", partial(definitions, teacher), senses)
        self._own_definitions = kept("student-definitions", partial(definitions, student), senses)
        self._own_contexts = kept(
            "student-uses", lambda some: student(*course.contexts(some)).vectors, lessons
        )
        self._tokens = kept("teacher-tokens", tokens, windows)

    def of(self, batch: Batch) -> tuple[Tensor, Encoded, Tensor]:
        """The joint scores, and how the teacher encodes the sentences and the definitions."""
        lessons = self._course.put(self._lessons.searchsorted(batch.lessons))
        senses = self._course.put(self._senses.searchsorted(batch.senses))
        ids, marks = self._course.contexts(batch.lessons)
        text, position = (ids != PAD).nonzero(as_tuple=True)
        tokens = self._tokens[self._starts[lessons][text] + position]
        contexts, definitions = Encoded(pool(tokens, ids, marks), tokens), self._definitions[senses]
        own = losses.log_odds(self._own_contexts[lessons], self._own_definitions[senses], self._bias, batch)
        taught = losses.log_odds(contexts.vectors, definitions, self._bias, batch)
        share = torch.where(batch.offered[WORDNET], _TEACHERS_SHARE_OF_WORDNET, _TEACHERS_SHARE_OF_WIKTIONARY)
        return torch.lerp(own, taught, share), contexts, definitions


def _read_all(name: str, read: Callable[[Any], Tensor], texts: Tensor | Array) -> Tensor:
    @torch.no_grad()
    def step(start: int) -> Tensor:
        torch.set_num_threads(1)
        return read(texts[start : start + _TEXTS_A_STEP]).half()

    starts = range(0, len(texts), _TEXTS_A_STEP)
    return torch.cat(list(tqdm(in_order(step, starts), name, len(starts), mininterval=10)))
