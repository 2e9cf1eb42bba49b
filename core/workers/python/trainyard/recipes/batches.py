"""Which rows make each step, and each worker's passes in it."""

import math
from collections.abc import Callable

import numpy

# Rows are sorted by length within this many batches. More would save little padding, and be less random.
BATCHES_SORTED_TOGETHER = 32


def batches_of_epoch(lengths: list[int], batch_size: int, seed: int, epoch: int) -> list[list[int]]:
    """Shuffles the rows into batches of similar length, whose sizes differ by one at most."""
    random = numpy.random.default_rng([seed, epoch])
    batches = numpy.array_split(random.permutation(len(lengths)), math.ceil(len(lengths) / batch_size))
    # Length may go with the class, so even a small table keeps some of its shuffle.
    together = max(1, min(BATCHES_SORTED_TOGETHER, len(batches) // 2))
    similar: list[list[int]] = []
    for start in range(0, len(batches), together):
        some = batches[start : start + together]
        rows = sorted(numpy.concatenate(some).tolist(), key=lambda row: -lengths[row])
        similar += [batch.tolist() for batch in numpy.array_split(rows, len(some))]
    return [similar[number] for number in random.permutation(len(similar))]


def passes_of(rows: list[int], rank: int, workers: int, most: Callable[[int], int]) -> list[list[int]]:
    """Splits a worker's share of the rows, which are sorted from long to short, into passes.

    `most` says how many rows fit into a pass beside a given one. Sharded workers compute each pass together,
    so all get the same number of passes, even if some are empty.
    """
    passes = []
    while rows:
        count = math.ceil(len(rows) / math.ceil(len(rows) / (most(rows[0]) * workers)))
        passes.append(rows[rank:count:workers])
        rows = rows[count:]
    return passes
