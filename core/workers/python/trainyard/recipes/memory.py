"""Estimates what a training needs, and chooses how to fit it into the workers' memory."""

import math
import os
from dataclasses import dataclass
from pathlib import Path

import torch

from trainyard.recipes.job import Job, Refusal, log
from trainyard.recipes.recipe import Recipe
from trainyard.recipes.workers import Workers

# A learned weight has its gradient and AdamW's two averages, all in 32 bits.
BYTES_PER_LEARNED = 16
LIBRARY_BYTES = 0.7e9
USABLE_SHARE = 0.9  # the rest is lost between allocations
# On a CPU, larger passes are no faster.
LARGEST_CPU_PASS = 2e9


@dataclass(frozen=True)
class Layout:
    halves: bool  # products, activations and frozen weights are bfloat16
    sharded: bool
    pass_bytes: float  # for the activations of one pass

    def rows_per_pass(self, recipe: Recipe, length: int) -> int:
        return max(1, int(self.pass_bytes / activation_bytes(recipe, length, self.halves)))


def activation_bytes(recipe: Recipe, length: int, halves: bool) -> float:
    # Norms and losses stay in 32 bits.
    return recipe.activations(length) * (3 if halves else 4)


def gigabytes(size: float) -> str:
    return f"{size / 1e9:.1f} GB"


def host_memory() -> float:
    sizes = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    own = Path("/proc/self/cgroup").read_text().strip().rpartition(":")[2]
    for group in (Path(own), *Path(own).parents):
        for name in f"{group}/memory.max", f"memory{group}/memory.limit_in_bytes":
            limit = Path(f"/sys/fs/cgroup/{name}")
            if os.access(limit, os.R_OK) and (text := limit.read_text().strip()).isdigit():
                sizes.append(int(text))
    return min(sizes)


class Estimate:
    def __init__(self, recipe: Recipe, workers: Workers, halves: bool) -> None:
        parameters = list(recipe.outline.parameters())
        self.total = sum(parameter.numel() for parameter in parameters)
        self.learned = sum(parameter.numel() for parameter in parameters if parameter.requires_grad)
        self.weights = self.learned * BYTES_PER_LEARNED + (self.total - self.learned) * (2 if halves else 4)
        if halves:
            self.weights += self.learned * 2  # the copies that products use
        if recipe.validation.rows and not workers.on_gpu:
            self.weights += self.learned * 4  # those of the best epoch
        self.largest = max(parameter.numel() for parameter in parameters)
        self.libraries = 0 if workers.on_gpu else LIBRARY_BYTES
        self.row = activation_bytes(recipe, max(recipe.train.lengths + recipe.validation.lengths), halves)

    def fixed(self, workers: int, sharded: bool) -> float:
        """Returns the bytes that each worker needs apart from activations."""
        if sharded:
            # The embeddings and two blocks are whole at any time, with their gradients.
            gathered = 8 * min(self.total, self.largest + self.total / 12)
            return float(self.libraries + self.weights / workers + gathered)
        buckets = 4 * self.learned if workers > 1 else 0
        return float(self.libraries + self.weights + buckets)

    def least(self, workers: int, sharded: bool) -> float:
        return (self.fixed(workers, sharded) + self.row) / USABLE_SHARE


def choose_layout(job: Job, recipe: Recipe, workers: Workers) -> Layout:
    own = workers.gpu_memory or job.memory or host_memory() / workers.local_size
    is_fast = workers.on_gpu and torch.cuda.is_bf16_supported(including_emulation=False)
    # All workers must come to the same layout, whatever their cards.
    memory, all_fast = workers.least([own, is_fast])
    precision, sharding = job.options["precision"], job.options["sharding"]
    halves = precision == "bfloat16" or (precision == "auto" and bool(all_fast))

    estimate = Estimate(recipe, workers, halves)
    fits_whole = estimate.least(workers.size, False) <= memory
    sharded = workers.size > 1 and (sharding == "always" or (sharding == "auto" and not fits_whole))
    if (least := estimate.least(workers.size, sharded)) > memory:
        raise Refusal(
            f"Training needs about {gigabytes(least)} for each worker, which has {gigabytes(memory)}: use "
            f"{', '.join(ways_out(estimate, workers, memory) + recipe.ways_to_shrink)}, or a smaller model."
        )

    fixed = estimate.fixed(workers.size, sharded)
    room = memory * USABLE_SHARE - fixed
    layout = Layout(halves, sharded, room if workers.on_gpu else min(room, LARGEST_CPU_PASS))
    rows = min(
        math.ceil(job.options["batch_size"] / workers.size),
        layout.rows_per_pass(recipe, max(recipe.train.lengths)),
    )
    log(
        f"{estimate.learned:,} of {estimate.total:,} parameters are learned, in "
        f"{'bfloat16' if halves else 'float32'}{', sharded over the workers' if sharded else ''}. "
        f"Each worker needs about {gigabytes(fixed + rows * estimate.row)} of its {gigabytes(memory)}, "
        f"with {rows} of the longest rows in a pass."
    )
    return layout


def ways_out(estimate: Estimate, workers: Workers, memory: float) -> list[str]:
    whole = gigabytes(math.ceil(estimate.least(workers.size, False) / 1e8) * 1e8)
    ways = [f"a GPU with {whole}" if workers.on_gpu else f"{whole} of memory"]
    if count := next((n for n in range(2, 257) if estimate.least(n, True) <= memory), None):
        ways.append(f"{count} such workers with sharding")
    return ways
