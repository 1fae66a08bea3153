"""From the words found with each meaning to signatures: each word against its frequency at large."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import numpy as np

from whichsense.dictionaries.entry import Sense
from whichsense.senses.learned import WEIGHT_STEP, Learned, SenseId, Signature, Verdict
from whichsense.senses.likeness import Mask, Table
from whichsense.signatures.bags import Bags

# The different stems in a passage, which turns a share of passages into a share of words.
_STEMS_A_PASSAGE = 70
# The odds that a word near the headword owes its place to the meaning's topic.
_TOPICAL_ODDS = 0.2
# Keeps a rare word seen once from deciding alone.
_LEAST_SHARE = 1e-4
_MOST_STEMS = 5_000
_MOST_RELATED = 20
_FEWEST_PAGES = 3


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
    own = bags.nearness[np.flatnonzero(pages)]
    found = np.bincount(own.indices, minlength=len(bags.stems))
    lift = np.log(np.maximum(found / max(pages.sum(), 1) / (bags.shares + _LEAST_SHARE), 1))
    scores = np.where(found >= _FEWEST_PAGES, own.sum(axis=0) * lift**2, 0)
    best = np.argsort(-scores, kind="stable")[:_MOST_RELATED]
    return tuple(bags.spellings[column] for column in best if scores[column] > 0)
