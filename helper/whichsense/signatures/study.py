"""Learning one word: its searches, then its lesson."""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np

from whichsense.dictionaries.entry import Sense
from whichsense.senses import likeness, merge
from whichsense.senses.likeness import Table
from whichsense.signatures import paper
from whichsense.signatures.attribution import Topics, attribute
from whichsense.signatures.bags import make_bags
from whichsense.signatures.lesson import Account, Arc, Change, Lesson
from whichsense.signatures.plan import OURS, Plan
from whichsense.signatures.review import agreement, review
from whichsense.signatures.scoring import learned_from, sense_id
from whichsense.web.corpus import passages
from whichsense.web.source import Page, Query, Source

Results = list[list[Page]]

# A long page has many topics, and ours is the one around the words that were searched for.
_LONG_PAGE, _PASSAGES_KEPT = 4_000, 2


def gather(plan: Plan, source: Source) -> Results:
    results = []
    for search in plan.searches:
        pages = source.search(search.query, search.most)
        results.append([_excerpt(page, search.query) for page in pages] if plan.method == OURS else pages)
    return results


def study(plan: Plan, results: Results, source: str) -> Lesson:
    senses, bags = plan.senses, make_bags(plan, results)
    similarity = np.zeros((len(senses), len(senses)))
    changes: Sequence[Change] = ()
    if plan.method == OURS:
        topics = Topics(bags)
        reviewed = review(plan, agreement(bags, topics))
        learned = learned_from(
            senses, bags, attribute(plan, reviewed.groups, bags, topics), reviewed.verdicts
        )
        similarity, changes = (
            np.where(reviewed.chances < merge.WEAKEST, 0, reviewed.chances),
            reviewed.changes,
        )
    elif plan.method == "3":
        findings, similarity = paper.by_triangles(senses, bags)
        learned = learned_from(senses, bags, findings)
    else:
        findings = paper.by_queries(bags) if plan.method == "1" else paper.by_clusters(senses, bags)
        learned = learned_from(senses, bags, findings)
    arcs = tuple(_arcs(senses, similarity))
    account = Account(plan.method, source, len(plan.searches), len(bags.found_for), arcs, tuple(changes))
    return Lesson(plan.key, learned, account)


def _excerpt(page: Page, query: Query) -> Page:
    if len(page.text) <= _LONG_PAGE:
        return page
    best = heapq.nlargest(
        _PASSAGES_KEPT,
        passages(page.text),
        key=lambda text: sum(term in text.lower() for term in query.terms),
    )
    return Page(page.address, "\n".join(best))


def _arcs(senses: Sequence[Sense], similarity: Table) -> Iterator[Arc]:
    closed = merge.triangulate(senses, similarity)
    for is_member in np.unique(likeness.same_dictionary(senses), axis=0):
        offered = similarity * is_member
        for start, end in enumerate(offered.argmax(axis=1)):
            if not is_member[start] and offered[start, end] > 0:
                yield Arc(sense_id(senses[start]), sense_id(senses[end]), bool(closed[start, end]))
