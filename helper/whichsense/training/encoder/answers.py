"""What the teacher makes of each lesson, worked out once for all the passes."""

import time
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from whichsense.training.encoder import losses
from whichsense.training.encoder.batches import Batch, Course
from whichsense.training.encoder.fit import fast_copy, save_whole, step_tokens
from whichsense.training.encoder.lessons import Source
from whichsense.training.encoder.network import Network

# Without gradients, a step can be this much larger.
_STEP_GROWTH = 8


class Answers:
    """For as many lessons as the teacher gets through in so many minutes. `file` keeps them."""

    def __init__(self, teacher: Network, course: Course, minutes: float, file: Path) -> None:
        if file.exists():
            parts = torch.load(file, course.device)
        else:
            save_whole(parts := _ask(fast_copy(teacher, course).eval(), course, minutes), file)
        lessons, favourites, self._contexts, self._definitions = parts
        self.lessons = lessons.cpu().numpy()
        self.favourites = favourites.cpu().numpy()
        """For each of `lessons`, the sense that fits it best."""
        self._places = lessons.new_zeros(len(course.lessons.source))
        self._places[lessons] = torch.arange(len(lessons), device=course.device)

    def of(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The teacher's vectors of the batch's lessons, and of its senses."""
        return self._contexts[self._places[batch.lessons]], self._definitions[batch.senses]


@torch.no_grad()
def _ask(teacher: Network, course: Course, minutes: float) -> list[Tensor]:
    senses = len(course.lessons.definitions)
    definitions = torch.zeros(senses, teacher.bert.config.hidden_size, device=course.device).half()
    is_read = torch.zeros(senses, dtype=torch.bool, device=course.device)
    rounds = course.of(Source.TAGGED_TEXT, Source.EXAMPLE), course.of(Source.UNTAGGED_TEXT)
    tokens, chance = _STEP_GROWTH * step_tokens(teacher, course), np.random.default_rng(0)
    parts, end = [], time.monotonic() + 60 * minutes
    with tqdm(desc="answers", total=sum(map(len, rounds)), unit=" lessons", mininterval=10) as bar:
        for batch in chain.from_iterable(course.batches([each], tokens, chance) for each in rounds):
            unread = batch.senses[~is_read[batch.senses]]
            vectors = teacher(*course.texts(batch.lessons, unread)).half()
            contexts, definitions[unread] = vectors.split([len(batch.lessons), len(unread)])
            is_read[unread] = True
            best = losses.cosines(contexts, definitions[batch.senses], batch).argmax(dim=1, keepdim=True)
            parts.append((batch.lessons, batch.senses[batch.columns.gather(1, best)[:, 0]], contexts.clone()))
            bar.update(len(batch.lessons))
            if time.monotonic() > end:
                break
    return [*map(torch.cat, zip(*parts, strict=True)), definitions]
