"""Holds Trainyard's TPE against its random search and Optuna's TPE, on standard test functions.

"$(packaging/setup.sh python tuning)/bin/python" tests/benchmarks/search_quality.py

It prints the median distance from the true minimum over the seeds, and the chance that a study of Trainyard's
TPE ends better than one of the other search, with the two-sided p of the Mann-Whitney test.
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import optuna

Point = Sequence[Any]


@dataclass
class Problem:
    name: str
    space: list[dict[str, Any]]
    function: Callable[[Point], float]
    minimum: float = 0


def box(*ranges: tuple[float, float]) -> list[dict[str, Any]]:
    return [{"type": "double", "min": low, "max": high} for low, high in ranges]


def branin(point: Point) -> float:
    x, y = point
    valley = y - 5.1 * x * x / (4 * math.pi**2) + 5 * x / math.pi - 6
    return float(valley**2 + 10 * (1 - 1 / (8 * math.pi)) * math.cos(x) + 10)


def hartmann(point: Point) -> float:
    depths = (1.0, 1.2, 3.0, 3.2)
    slopes = (
        (10, 3, 17, 3.5, 1.7, 8),
        (0.05, 10, 17, 0.1, 8, 14),
        (3, 3.5, 1.7, 10, 17, 8),
        (17, 8, 0.05, 10, 0.1, 14),
    )
    centres = (
        (1312, 1696, 5569, 124, 8283, 5886),
        (2329, 4135, 8307, 3736, 1004, 9991),
        (2348, 1451, 3522, 2883, 3047, 6650),
        (4047, 8828, 8732, 5743, 1091, 381),
    )
    return -sum(
        depth * math.exp(-sum(a * (x - c / 1e4) ** 2 for a, x, c in zip(slope, point, centre, strict=True)))
        for depth, slope, centre in zip(depths, slopes, centres, strict=True)
    )


def rosenbrock(point: Point) -> float:
    return float(sum(100 * (y - x * x) ** 2 + (1 - x) ** 2 for x, y in zip(point, point[1:], strict=False)))


def ackley(point: Point) -> float:
    radius = math.sqrt(statistics.fmean(x * x for x in point))
    ripple = statistics.fmean(math.cos(2 * math.pi * x) for x in point)
    return 20 + math.e - 20 * math.exp(-0.2 * radius) - math.exp(ripple)


def rastrigin(point: Point) -> float:
    return float(sum(10 + x * x - 10 * math.cos(2 * math.pi * x) for x in point))


def styblinski_tang(point: Point) -> float:
    return float(sum(x**4 - 16 * x * x + 5 * x for x in point) / 2)


def mixed(point: Point) -> float:
    """Shaped like a network's search: the best rate depends on the optimiser and the batch size."""
    rate, depth, batch, optimiser = point
    best_rate, penalty = {"a": (-3, 0), "b": (-1.5, 0.3), "c": (-4, 0.6), "d": (-2, 1)}[optimiser]
    size = math.log2(batch / 64)
    return float(
        (math.log10(rate) - best_rate - 0.15 * size) ** 2 + (depth - 7) ** 2 / 20 + size**2 / 9 + penalty
    )


MIXED_SPACE: list[dict[str, Any]] = [
    {"type": "double", "min": 1e-6, "max": 1, "scale": "log"},
    {"type": "integer", "min": 1, "max": 20},
    {"type": "discrete", "values": [16, 32, 64, 128, 256, 512]},
    {"type": "categorical", "values": ["a", "b", "c", "d"]},
]
PROBLEMS = [
    Problem("Branin, 2", box((-5, 10), (0, 15)), branin, 0.397887),
    Problem("Hartmann, 6", box(*[(0, 1)] * 6), hartmann, -3.32237),
    Problem("Rosenbrock, 4", box(*[(-5, 10)] * 4), rosenbrock),
    # These two are off centre, so that a search gains nothing from liking the middle.
    Problem("Ackley, 5", box(*[(-15, 30)] * 5), ackley),
    Problem("Rastrigin, 5", box(*[(-3, 7)] * 5), rastrigin),
    Problem("Styblinski-Tang, 10", box(*[(-5, 5)] * 10), styblinski_tang, -391.66166),
    Problem("Mixed kinds, 4", MIXED_SPACE, mixed),
]


def ours(program: Path, problem: Problem, search: str, trials: int, seeds: range) -> list[float]:
    space = [{"name": str(index), **dimension} for index, dimension in enumerate(problem.space)]
    tuning = {"metric": "loss", "goal": "minimise", "measurement": "last", "search": search, "space": space}
    settings = {"trials": trials, "parallel": 1, "max_failed": 0, "stopping": "none", "warmup": 0}
    results = []
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as searcher:
        assert searcher.stdin and searcher.stdout
        for seed in seeds:
            print(json.dumps({**tuning, **settings, "seed": seed}), file=searcher.stdin, flush=True)
            losses = []
            for _ in range(trials):
                values = json.loads(searcher.stdout.readline())
                losses.append(problem.function([values[str(index)] for index in range(len(space))]))
                print(losses[-1], file=searcher.stdin, flush=True)
            results.append(min(losses) - problem.minimum)
    return results


def suggested(trial: optuna.Trial, name: str, dimension: dict[str, Any]) -> Any:
    if dimension["type"] == "double":
        return trial.suggest_float(name, dimension["min"], dimension["max"], log="scale" in dimension)
    if dimension["type"] == "integer":
        return trial.suggest_int(name, dimension["min"], dimension["max"])
    if dimension["type"] == "discrete":
        return dimension["values"][trial.suggest_int(name, 0, len(dimension["values"]) - 1)]
    return trial.suggest_categorical(name, dimension["values"])


def optunas(problem: Problem, trials: int, seeds: range) -> list[float]:
    def objective(trial: optuna.Trial) -> float:
        return problem.function([suggested(trial, str(i), each) for i, each in enumerate(problem.space)])

    results = []
    for seed in seeds:
        study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
        study.optimize(objective, n_trials=trials)
        results.append(study.best_value - problem.minimum)
    return results


def chance_of_winning(own: list[float], other: list[float]) -> tuple[float, float]:
    """With its p, by the normal approximation."""
    chance = statistics.fmean((a < b) + (a == b) / 2 for a in own for b in other)
    deviation = math.sqrt((len(own) + len(other) + 1) / (12 * len(own) * len(other)))
    return chance, math.erfc(abs(chance - 0.5) / deviation / math.sqrt(2))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--program", type=Path, default=Path(__file__).parents[2] / "build/tests/benchmark_search"
    )
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=20)
    arguments = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    seeds = range(arguments.seeds)

    print(f"{arguments.trials} trials, {len(seeds)} seeds, Optuna {optuna.__version__}\n")
    print("| Function, dimensions | Random | Optuna's TPE | TPE | Beats random | Beats Optuna |")
    print("|---|---|---|---|---|---|")
    missed = []
    for problem in PROBLEMS:
        own = ours(arguments.program, problem, "tpe", arguments.trials, seeds)
        random = ours(arguments.program, problem, "random", arguments.trials, seeds)
        peer = optunas(problem, arguments.trials, seeds)
        over_random, over_peer = chance_of_winning(own, random), chance_of_winning(own, peer)
        cells = [f"{statistics.median(results):.3g}" for results in (random, peer, own)]
        cells += [f"{chance:.0%} (p {p:.1g})" for chance, p in (over_random, over_peer)]
        print(f"| {problem.name} | {' | '.join(cells)} |", flush=True)
        level = 0.05 / len(PROBLEMS)
        if over_random[0] < 0.5 or over_random[1] > 0.05 or (over_peer[0] < 0.5 and over_peer[1] < level):
            missed.append(problem.name)
    if missed:
        print(f"\nNot better than random, or worse than Optuna: {'; '.join(missed)}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
