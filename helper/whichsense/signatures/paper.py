"""The three methods of Roberts, Mitchell and Ruiz, "Using Triangulation to Identify Word Senses"."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.sparse.csgraph import connected_components

from whichsense.dictionaries.entry import Sense
from whichsense.senses.likeness import Mask, Table, comparable, same_dictionary
from whichsense.senses.merge import triangulate
from whichsense.signatures import clustering
from whichsense.signatures.bags import Bags
from whichsense.signatures.scoring import Finding


def by_queries(bags: Bags) -> list[Finding]:
    """Method 1: every page that a sense's queries found is that sense's."""
    return [_finding(bags, [place], pages) for place, pages in enumerate(bags.found_for.T)]


def by_clusters(senses: Sequence[Sense], bags: Bags) -> list[Finding]:
    """Method 2: senses that share clusters are joined, and keep only the clusters that they dominate."""
    clusters = _clusters(bags, np.ones(len(senses), bool))
    return [
        _finding(bags, group, clustering.representative(clusters, bags.found_for, group))
        for group in clustering.join(clusters, bags.found_for, comparable(senses))
    ]


def by_triangles(senses: Sequence[Sense], bags: Bags) -> tuple[list[Finding], Table]:
    """Method 3, over every triple of dictionaries. Also returns the similarities that its arcs follow."""
    similarity = np.zeros((len(senses), len(senses)))
    clusterings = []
    for one, other in combinations(np.unique(same_dictionary(senses), axis=0), 2):
        clusters = _clusters(bags, one | other)
        clusterings.append((clusters, bags.found_for & (one | other)))
        between = np.outer(one, other) | np.outer(other, one)
        similarity += clustering.shared_clusters(clusters, bags.found_for) * (between & comparable(senses))
    count, labels = connected_components(triangulate(senses, similarity))
    findings = []
    for group in (np.flatnonzero(labels == label).tolist() for label in range(count)):
        pages = np.any([clustering.representative(*each, group) for each in clusterings], axis=0)
        # A sense in no triangle is dropped.
        findings.append(_finding(bags, group, pages & (len(group) > 1)))
    return findings, similarity


def _clusters(bags: Bags, senses: Mask) -> Mask:
    """Of the pages that were found for these senses."""
    rows = np.flatnonzero(bags.found_for[:, senses].any(axis=1))[: clustering.MOST_PAGES]
    own = clustering.cluster(bags.counts[rows], clustering.cluster_count(len(rows)))
    clusters = np.zeros((len(own), len(bags.found_for)), bool)
    clusters[:, rows] = own
    return clusters


def _finding(bags: Bags, group: Sequence[int], pages: Mask) -> Finding:
    return Finding(group, bags.counts.T @ pages.astype(float), pages, rare=not pages.any())
