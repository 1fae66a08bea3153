"""Lessons as tensors, batched so that each definition is encoded once for many sentences."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
import torch
from torch import Tensor

from whichsense.ranking.encoder_input import CLS, PAD, SEP
from whichsense.training.encoder.lessons import Array, Lessons, Source

# How much of a sense's frequency is handed to the loss, so that the network need not learn it.
_PRIOR_WEIGHT = 0.8
_UNKNOWN_POS_RATE = 0.05
_GROUP_SIZES = (24, 48)


@dataclass(frozen=True)
class Batch:
    """A row for each lesson and a column for each of its candidates."""

    lessons: Array
    senses: Array
    columns: Tensor
    """Places in `senses`."""
    offered: Tensor
    """One mask for each dictionary."""
    right: Tensor
    log_prior: Tensor


class Course:
    def __init__(self, lessons: Lessons, device: torch.device) -> None:
        self.lessons = lessons
        self.device = device
        self.context_lengths = lessons.widths.sum(axis=1, dtype=np.int64) + 2
        self._text = self.put(lessons.text.astype(np.int32))
        self._definitions = self.put(lessons.definitions.astype(np.int32))
        self._starts = self.put(lessons.start_steps.cumsum(dtype=np.int64))
        self._widths = self.put(lessons.widths.astype(np.int64))
        self._choice_starts = lessons.choice_starts()
        definition_lengths = (lessons.definitions != PAD).sum(axis=1)
        self._choice_tokens = np.add.reduceat(definition_lengths[lessons.choice_senses], self._choice_starts)
        first_senses = lessons.choice_senses[self._choice_starts]
        self.dictionaries: Array = lessons.dictionary[first_senses][lessons.choice]
        """By lesson: the first dictionary that competes in it."""
        lesson, sense = lessons.answers.T.astype(np.int64)
        self._answers = np.sort(lesson * len(lessons.definitions) + sense)
        counted = lessons.source[lesson] == Source.TAGGED_TEXT
        self._answers_each = np.bincount(lesson, minlength=len(lessons.source)).clip(1)
        self._counts = np.bincount(
            sense[counted], 1 / self._answers_each[lesson[counted]], len(lessons.definitions)
        )

    def of(self, *sources: Source) -> Array:
        return np.flatnonzero(np.isin(self.lessons.source, sources))

    def by_word(self, chosen: Array, chance: np.random.Generator) -> tuple[Array, Array]:
        """The lessons shuffled within each headword, and their headwords."""
        chosen = chance.permutation(chosen)
        words = self.lessons.choice_word[self.lessons.choice[chosen]]
        order = np.argsort(words, kind="stable")
        return chosen[order], words[order]

    def batches(self, rounds: Sequence[Array], tokens: int, chance: np.random.Generator) -> Iterator[Batch]:
        """One pass over each round of lessons, shuffled together, about so many tokens at a time."""
        groups, each_cost = zip(*(self._groups(chosen, chance) for chosen in rounds), strict=True)
        members, costs = list(chain.from_iterable(groups)), np.concatenate(each_cost)
        order = chance.permutation(len(costs))
        for together in np.split(order, np.flatnonzero(np.diff(costs[order].cumsum() // tokens)) + 1):
            yield self._batch(np.concatenate([members[group] for group in together]))

    def endless(self, rounds: Sequence[Array], tokens: int, seed: int) -> Callable[[], Batch]:
        """Gives the next batch, pass after pass. Safe under threads."""
        chance, turn = np.random.default_rng(seed), threading.Lock()
        batches = chain.from_iterable(self.batches(rounds, tokens, chance) for _ in count())

        def draw() -> Batch:
            with turn:
                return next(batches)

        return draw

    def contexts(self, chosen: Array) -> tuple[Tensor, Tensor]:
        """The lessons' padded token ids, and the marks on their words."""
        some = self.put(chosen)
        left, word, right = self._widths[some].T[:, :, None]
        place = torch.arange(self.context_lengths[chosen].max(), device=self.device)[None]
        ids = self._text[(self._starts[some, None] - left - 1 + place).clamp(0, len(self._text) - 1)]
        end = left + word + right + 1
        ids = ids.masked_fill(place == 0, CLS).masked_fill(place == end, SEP).masked_fill(place > end, PAD)
        return ids, ((place > left) & (place <= left + word)).int()

    def definitions(self, chosen: Array, *, is_training: bool = False) -> tuple[Tensor, Tensor]:
        ids = self._definitions[self.put(chosen)]
        if is_training:
            # Glossaries often give no part of speech.
            hidden = torch.rand(len(chosen), device=self.device) < _UNKNOWN_POS_RATE
            ids[:, 1] = ids[:, 1].masked_fill(hidden, int(self.lessons.unknown_pos))
        return ids, torch.zeros_like(ids)

    def _groups(self, chosen: Array, chance: np.random.Generator) -> tuple[list[Array], Array]:
        """Lessons on one headword, and the tokens that each group takes."""
        lessons = self.lessons
        chosen, words = self.by_word(chosen, chance)
        # The more definitions a word has, the more sentences must share the cost of encoding them.
        sizes = lessons.choice_sizes[lessons.choice[chosen]].clip(*_GROUP_SIZES)
        word_starts = np.searchsorted(words, words)
        firsts = np.flatnonzero((np.arange(len(chosen)) - word_starts) % sizes[word_starts] == 0)
        costs = np.add.reduceat(self.context_lengths[chosen], firsts)
        costs += np.maximum.reduceat(self._choice_tokens[lessons.choice[chosen]], firsts)
        return np.split(chosen, firsts[1:]), costs

    def _batch(self, chosen: Array) -> Batch:
        lessons = self.lessons
        choices = lessons.choice[chosen]
        sizes = lessons.choice_sizes[choices][:, None]
        place = np.arange(sizes.max())[None]
        table = lessons.choice_senses[self._choice_starts[choices][:, None] + np.minimum(place, sizes - 1)]
        senses, columns = np.unique(table, return_inverse=True)
        offered = np.stack([(place < sizes) & (lessons.dictionary[table] == number) for number in (0, 1)])
        pairs = chosen[:, None] * len(lessons.definitions) + table
        found = self._answers[np.searchsorted(self._answers, pairs).clip(max=len(self._answers) - 1)]
        right = (found == pairs) & (place < sizes)

        source = lessons.source[chosen][:, None]
        # A lesson's own answer must not raise its prior.
        own = right * (source == Source.TAGGED_TEXT) / self._answers_each[chosen][:, None]
        # A dictionary illustrates rare senses as readily as common ones.
        is_even = np.isin(source, [Source.EXAMPLE, Source.DEV_WORDNET_EXAMPLES])
        weights = 1 + np.where(is_even, 0, self._counts[table] - own)
        totals = ((weights * offered).sum(axis=2, keepdims=True) * offered).sum(axis=0).clip(1)
        log_prior = (_PRIOR_WEIGHT * np.log(weights / totals)).astype(np.float32)
        return Batch(
            chosen, senses, *map(self.put, [columns.reshape(table.shape), offered, right, log_prior])
        )

    def put(self, values: Array) -> Tensor:
        return torch.from_numpy(values).to(self.device, non_blocking=True)
