"""The triangulation paper's clusters of pages, and the senses that they join and speak for."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from whichsense.senses.likeness import Mask, Table

CLUSTERS = 100
# Distances grow with the square. The paper had about a thousand pages.
MOST_PAGES = 4_000
# The paper leaves these two open.
JOINING_CLUSTERS = 12
SMALLEST_CLUSTER = 3


def cluster_count(pages: int) -> int:
    """With few pages, a hundred clusters would leave none big enough to speak for a sense."""
    return min(CLUSTERS, math.ceil(pages / SMALLEST_CLUSTER))


def cluster(pages: csr_array, count: int) -> Mask:
    """For each cluster, its pages. Two pages are as far apart as the share of their words that only one has
    (Jaccard), and two clusters as the mean over their pairs of pages."""
    size = pages.shape[0]
    members = list(np.eye(size, dtype=bool))
    if size > count:
        present = (pages > 0).astype(np.float32)
        shared, sizes = (present @ present.T).toarray(), present.sum(axis=1)
        distances = 1 - shared / np.maximum(sizes + sizes[:, None] - shared, 1)
        # SciPy's own cuts give fewer clusters where distances tie, or take quadratic time.
        merges = linkage(squareform(distances, checks=False), "average")[: size - count, :2].astype(int)
        for one, other in merges:
            members.append(members[one] | members[other])
        members = [members[each] for each in np.setdiff1d(np.arange(len(members)), merges)]
    return np.array(members, bool).reshape(len(members), size)


def shared_clusters(clusters: Mask, found_for: Mask) -> Table:
    """For each pair of senses, the clusters in which both have a page."""
    touches = (clusters.astype(float) @ found_for > 0).astype(float)
    shared: Table = touches.T @ touches
    return shared


def join(clusters: Mask, found_for: Mask, comparable: Mask) -> list[list[int]]:
    """Joins the two most similar senses, again and again, until no pair shares enough clusters."""
    touches = (clusters.astype(float) @ found_for > 0).astype(float)
    may_join = comparable.copy()
    groups = [[place] for place in range(len(comparable))]
    while True:
        shared = np.where(may_join, touches.T @ touches, 0)
        first, second = sorted(divmod(int(shared.argmax()), len(groups)))
        if shared[first, second] < JOINING_CLUSTERS:
            return [sorted(group) for group in groups if group]
        touches[:, first] = np.maximum(touches[:, first], touches[:, second])
        may_join[second] = may_join[:, second] = False
        groups[first], groups[second] = groups[first] + groups[second], []


def representative(clusters: Mask, found_for: Mask, group: Sequence[int]) -> Mask:
    """The pages of the clusters that are big enough, and mostly these senses' own."""
    sizes = clusters.sum(axis=1)
    own = (clusters & found_for[:, group].any(axis=1)).sum(axis=1)
    pages: Mask = clusters[(sizes >= SMALLEST_CLUSTER) & (2 * own > sizes)].any(axis=0)
    return pages
