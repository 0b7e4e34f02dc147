"""Forward selection of the facts in the readable regression."""

from collections.abc import Sequence

import numpy as np

from ..features.terms import Term

MOST_FACTS = 10
_MOST_SALES = 5000
_SALES_A_COEFFICIENT = 5
_TINY = 1e-8


def forward_selection(terms: Sequence[Term], facts: np.ndarray, target: np.ndarray) -> list[Term]:
    """Adds the fact that lowers BIC most until none does. The first is taken regardless."""
    step = -(-len(target) // _MOST_SALES)
    facts, target = facts[::step], target[::step]
    parts = [term.expand(facts) for term in terms]
    ends = np.cumsum([part.shape[1] for part in parts])
    blocks = {
        term: slice(end - part.shape[1], end)
        for term, part, end in zip(terms, parts, ends, strict=True)
    }
    partial = _correlations(np.column_stack([*parts, target]))
    count, room = len(target), len(target) // _SALES_A_COEFFICIENT
    chosen: list[Term] = []
    while len(chosen) < MOST_FACTS:
        changes = {
            term: _change_in_bic(partial, block, count)
            for term, block in blocks.items()
            if block.stop - block.start <= room
        }
        if not changes or (chosen and min(changes.values()) >= 0):
            break
        chosen.append(min(changes, key=changes.__getitem__))
        block = blocks.pop(chosen[-1])
        partial = partial - partial[:, block] @ _regressed(partial, block, partial[block])
        room -= block.stop - block.start
    return chosen


def _correlations(matrix: np.ndarray) -> np.ndarray:
    """A constant column gets zeros."""
    matrix = matrix - matrix.mean(axis=0)
    products = matrix.T @ matrix
    sizes = np.sqrt(np.where(np.ptp(matrix, axis=0) > 0, products.diagonal(), np.inf))
    return products / np.outer(sizes, sizes)


def _regressed(partial: np.ndarray, block: slice, products: np.ndarray) -> np.ndarray:
    square = partial[block, block]
    return np.linalg.solve(square + _TINY * np.eye(len(square)), products)


def _change_in_bic(partial: np.ndarray, block: slice, count: int) -> float:
    """`partial` holds what the chosen facts leave unexplained; the target is its last column."""
    ties = partial[block, -1]
    before = max(partial[-1, -1], 0) + 100 * _TINY
    after = max(before - ties @ _regressed(partial, block, ties), 100 * _TINY)
    return count * np.log(after / before) + len(ties) * np.log(count)
