"""From the words found with each meaning to signatures: each word against its frequency at large."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import numpy as np
from scipy.sparse import csr_array

from whichsense.dictionaries.entry import Sense
from whichsense.senses.learned import WEIGHT_STEP, Learned, SenseId, Signature, Verdict
from whichsense.senses.likeness import Mask, Table
from whichsense.signatures.bags import Bags

# The different stems in a passage, which turns a share of passages into a share of words.
_STEMS_A_PASSAGE = 70
# The odds that a word near the headword owes its place to the meaning's topic.
_TOPICAL_ODDS = 0.3
# Keeps a rare word seen once from deciding alone.
_LEAST_SHARE = 1e-4
_MOST_STEMS = 5_000
_MOST_RELATED = 20
_FEWEST_DOCUMENTS = 3
_LEAST_LIFT = 8


@dataclass(frozen=True)
class Finding:
    """What a method found for one meaning."""

    senses: Sequence[int]
    words: Table
    """How much of each stem. Only the proportions count."""
    pages: Mask
    """Those that are surely about it."""
    rare: bool = False


def sense_id(sense: Sense) -> SenseId:
    return sense.dictionary, sense.id


def learned_from(
    senses: Sequence[Sense], bags: Bags, findings: Sequence[Finding], verdicts: Sequence[Verdict] = ()
) -> Learned:
    words = np.array([finding.words for finding in findings])
    shares = words / np.maximum(words.sum(axis=1, keepdims=True), 1e-12)
    weights = np.log1p(_TOPICAL_ODDS * _STEMS_A_PASSAGE * shares / (bags.shares + _LEAST_SHARE))
    steps = np.minimum(np.rint(weights / WEIGHT_STEP), 255).astype(np.uint8)
    # A stem is worth its bytes if it is likely to be met and has something to say.
    worth = (steps * shares).max(axis=0)
    kept = np.sort(np.argsort(-worth, kind="stable")[: min(_MOST_STEMS, np.count_nonzero(worth))])
    signatures = tuple(
        Signature(
            senses=tuple(sense_id(senses[place]) for place in finding.senses),
            pages=int(finding.pages.sum()),
            related=_related(bags, finding.pages),
            weights=own.tobytes() if own.any() else b"",
            rare=finding.rare,
        )
        for finding, own in zip(findings, steps[:, kept], strict=True)
    )
    stamp = hashlib.sha256(msgspec.json.encode(verdicts)).hexdigest()[:16] if verdicts else ""
    return Learned(stamp, signatures, tuple(verdicts), " ".join(bags.stems[column] for column in kept))


def _related(bags: Bags, pages: Mask) -> tuple[str, ...]:
    """Each document has one vote, so that a long one cannot pass its own names off as the topic."""
    rows = np.flatnonzero(pages)
    _, documents, sizes = np.unique(bags.documents[rows], return_inverse=True, return_counts=True)
    votes = csr_array((sizes[documents] ** -0.5, (documents, rows)), (len(sizes), len(pages))) @ bags.nearness
    found = np.bincount(votes.indices, minlength=len(bags.stems))
    lift = found / max(len(sizes), 1) / (bags.shares + _LEAST_SHARE)
    is_telling = (found >= _FEWEST_DOCUMENTS) & (lift >= _LEAST_LIFT)
    scores = np.where(is_telling, votes.sum(axis=0) * np.log1p(lift) ** 2, 0)
    best = np.argsort(-scores, kind="stable")[:_MOST_RELATED]
    return tuple(bags.spellings[column] for column in best if scores[column] > 0)
