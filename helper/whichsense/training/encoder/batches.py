"""Lessons as tensors, batched so that each definition is encoded once for many sentences."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from whichsense.ranking.encoder_input import CLS, PAD, SEP, SIDE_TOKENS, WORD_TOKENS
from whichsense.training.encoder.lessons import Array, Lessons, Source

# How much of a sense's frequency is handed to the loss, so that the network need not learn it.
_PRIOR_WEIGHT = 0.8
_UNKNOWN_POS_RATE = 0.05
_GROUP_SIZES = (24, 48)
_HEADWORD_PLACE = 2
LONGEST_TEXT = 2 * SIDE_TOKENS + WORD_TOKENS + 2


@dataclass(frozen=True)
class Batch:
    """A row for each lesson and a column for each of its candidates."""

    lessons: Tensor
    senses: Tensor
    columns: Tensor
    """Places in `senses`."""
    offered: Tensor
    """One mask for each dictionary."""
    right: Tensor
    log_prior: Tensor


class Course:
    """Batches are put together on the device: a processor could not keep a GPU fed."""

    def __init__(self, lessons: Lessons, device: torch.device) -> None:
        self.lessons = lessons
        self.device = device
        starts = lessons.choice_sizes.cumsum() - lessons.choice_sizes
        definition_lengths = (lessons.definitions != PAD).sum(axis=1)
        self._choice_tokens = np.add.reduceat(definition_lengths[lessons.choice_senses], starts)
        self._context_lengths = lessons.widths.sum(axis=1, dtype=np.int64) + 2

        self._text, self._definitions = self._put(lessons.text), self._put(lessons.definitions)
        self._starts, self._widths = self._put(lessons.start_steps).cumsum(0), self._put(lessons.widths)
        self._choice_starts = self._put(starts[lessons.choice])
        self._choice_sizes = self._put(lessons.choice_sizes[lessons.choice])
        self._choice_senses = self._put(lessons.choice_senses)
        self._dictionary, self._source = self._put(lessons.dictionary), self._put(lessons.source)
        lesson, sense = self._put(lessons.answers).T
        self._answers = (lesson * len(lessons.definitions) + sense).sort().values
        # By lesson: what it adds to the count of each of its right senses.
        self._count_each = (self._source == Source.TAGGED_TEXT) / lesson.bincount(
            minlength=len(lessons.source)
        ).clamp(min=1)
        self._counts = sense.bincount(self._count_each[lesson], len(lessons.definitions))

    def of(self, *sources: Source) -> Array:
        return np.flatnonzero(np.isin(self.lessons.source, sources))

    def batches(self, rounds: Sequence[Array], tokens: int, chance: np.random.Generator) -> Iterator[Batch]:
        """One pass over each round of lessons, shuffled together, about so many tokens at a time."""
        groups, each_cost = zip(*(self._groups(chosen, chance) for chosen in rounds), strict=True)
        members, costs = list(chain.from_iterable(groups)), np.concatenate(each_cost)
        order = chance.permutation(len(costs))
        for together in np.split(order, np.flatnonzero(np.diff(costs[order].cumsum() // tokens)) + 1):
            yield self._batch(self._put(np.concatenate([members[group] for group in together])))

    def endless(self, rounds: Sequence[Array], tokens: int, seed: int) -> Callable[[], Batch]:
        """Gives the next batch, pass after pass. Safe under threads."""
        chance, turn = np.random.default_rng(seed), threading.Lock()
        batches = chain.from_iterable(self.batches(rounds, tokens, chance) for _ in count())

        def draw() -> Batch:
            with turn:
                return next(batches)

        return draw

    def texts(self, lessons: Tensor, senses: Tensor, *, is_training: bool = False) -> tuple[Tensor, Tensor]:
        """The padded token ids of the lessons and then of the senses, and the marks on the lessons' words."""
        left, word, right = self._widths[lessons].T[:, :, None]
        place = torch.arange(LONGEST_TEXT, device=self.device)[None]
        ids = self._text[(self._starts[lessons, None] - left - 1 + place).clamp(0, len(self._text) - 1)]
        end = left + word + right + 1
        ids = ids.masked_fill(place == 0, CLS).masked_fill(place == end, SEP).masked_fill(place > end, PAD)
        marks = ((place > left) & (place <= left + word)).long()

        definitions = pad(self._definitions[senses], (0, LONGEST_TEXT - self._definitions.shape[1]))
        if is_training:
            # Glossaries often give no part of speech.
            hidden = torch.rand(len(senses), device=self.device) < _UNKNOWN_POS_RATE
            definitions[:, 1].masked_fill_(hidden, int(self.lessons.unknown_pos))
        return torch.cat([ids, definitions]), torch.cat([marks, torch.zeros_like(definitions)])

    def headwords(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The first token of each lesson's word, and of each sense's headword."""
        return self._text[self._starts[batch.lessons]], self._definitions[batch.senses, _HEADWORD_PLACE]

    def _groups(self, chosen: Array, chance: np.random.Generator) -> tuple[list[Array], Array]:
        """Lessons on one headword, and the tokens that each group takes."""
        lessons = self.lessons
        chosen = chance.permutation(chosen)
        words = lessons.choice_word[lessons.choice[chosen]]
        order = np.argsort(words, kind="stable")
        chosen, words = chosen[order], words[order]
        # The more definitions a word has, the more sentences must share the cost of encoding them.
        sizes = lessons.choice_sizes[lessons.choice[chosen]].clip(*_GROUP_SIZES)
        word_starts = np.searchsorted(words, words)
        firsts = np.flatnonzero((np.arange(len(chosen)) - word_starts) % sizes[word_starts] == 0)
        costs = np.add.reduceat(self._context_lengths[chosen], firsts)
        costs += np.maximum.reduceat(self._choice_tokens[lessons.choice[chosen]], firsts)
        return np.split(chosen, firsts[1:]), costs

    def _batch(self, chosen: Tensor) -> Batch:
        sizes = self._choice_sizes[chosen, None]
        place = torch.arange(int(sizes.max()), device=self.device)[None]
        table = self._choice_senses[self._choice_starts[chosen, None] + torch.minimum(place, sizes - 1)]
        senses, columns = table.unique(return_inverse=True)
        offered = torch.stack([(place < sizes) & (self._dictionary[table] == number) for number in (0, 1)])
        pairs = chosen[:, None] * len(self._definitions) + table
        found = self._answers[torch.searchsorted(self._answers, pairs).clamp(max=len(self._answers) - 1)]
        right = (found == pairs) & (place < sizes)

        # A lesson's own answer must not raise its prior.
        counts = self._counts[table] - right * self._count_each[chosen, None]
        # A dictionary illustrates rare senses as readily as common ones.
        source = self._source[chosen, None]
        is_even = (source == Source.EXAMPLE) | (source == Source.DEV_WORDNET_EXAMPLES)
        weights = 1 + counts.masked_fill(is_even, 0)
        totals = ((weights * offered).sum(dim=2, keepdim=True) * offered).sum(dim=0).clamp(min=1)
        return Batch(chosen, senses, columns, offered, right, _PRIOR_WEIGHT * (weights / totals).log())

    def _put(self, values: Array) -> Tensor:
        return torch.from_numpy(values.astype(np.int64)).to(self.device)
