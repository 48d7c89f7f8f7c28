"""One alignment from the two directions: grow-diag-final-and (Koehn et al. 2003), on posteriors."""

from itertools import product

import numpy as np

from termloom.arrays import Bools, Floats


def symmetrise(direct: Floats, inverse: Floats) -> Bools:
    """The links to keep, given each direction's posteriors. All arrays are [source, target, pairs]."""
    either = (direct > 0.5) | (inverse > 0.5)
    links = direct * inverse > 0.2
    for _ in range(2):
        source_free, target_free = _free(links)
        links |= either & _neighbours(links) & (source_free | target_free)
    source_free, target_free = _free(links)
    return links | (either & source_free & target_free)


def _free(links: Bools) -> tuple[Bools, Bools]:
    return np.logical_not(links.any(axis=1, keepdims=True)), np.logical_not(links.any(axis=0, keepdims=True))


def _neighbours(links: Bools) -> Bools:
    rows, columns, pairs = links.shape
    near = np.zeros((rows + 2, columns + 2, pairs), bool)
    for down, right in product(range(3), repeat=2):
        near[down : down + rows, right : right + columns] |= links
    return near[1:-1, 1:-1]
