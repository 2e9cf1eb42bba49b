"""The training loop of all recipes."""

import math
import os
import signal
import time
from typing import Any

import numpy
import torch

from trainyard.recipes.batches import batches_of_epoch, passes_of
from trainyard.recipes.checkpoints import Checkpoints, Progress
from trainyard.recipes.job import Refusal, log, report
from trainyard.recipes.learner import Learner, Tensors
from trainyard.recipes.recipe import Examples

MOST_LEARNED_FOR_LAST_CHECKPOINT = 50_000_000


class Trainer:
    def __init__(self, learner: Learner) -> None:
        self.learner, self.recipe, self.workers = learner, learner.recipe, learner.workers
        self.options = self.recipe.options
        self.steps_per_epoch = math.ceil(len(self.recipe.train.rows) / self.options["batch_size"])
        self.total_steps = min(
            self.options["epochs"] * self.steps_per_epoch, self.options.get("max_steps", math.inf)
        )
        self.checkpoints = Checkpoints(self.recipe.source.revision, self.workers)
        # For a fork to go on from, unless it would take much room.
        learned = sum(value.numel() for value in learner.learned.values())
        self.saves_at_end = self.checkpoints.keeps_history and learned <= MOST_LEARNED_FOR_LAST_CHECKPOINT
        self.progress = Progress()
        self.best_weights: Tensors = {}
        self.signalled = False  # this worker was told to stop
        self.stopping = False  # all workers know that one was
        self.saved_at = time.monotonic()
        self.saved_steps = 0

    def run(self) -> bool:
        """Returns false if it was asked to stop, and left a checkpoint instead of finishing."""
        self.resume()
        if os.environ.get("TRAINYARD_FINISH") == "1":
            self.finish_early()
        else:
            while not self.stopping and not self.is_done():
                self.run_epoch()
        if self.stopping:
            self.save_checkpoint()
            log(f"Asked to stop: left a checkpoint at step {self.progress.steps}.")
        elif self.best_weights:
            self.learner.restore(self.best_weights)
            log(
                f"Kept the weights of epoch {self.progress.best_epoch}, which had the lowest validation loss."
            )
        return not self.stopping

    def is_done(self) -> bool:
        progress, patience = self.progress, self.options.get("patience")
        if patience and progress.best_epoch and progress.epochs - progress.best_epoch >= patience:
            log(f"Stopped early: no better validation loss for {patience} epochs.")
            return True
        return bool(progress.epochs * self.steps_per_epoch >= self.total_steps)

    def run_epoch(self) -> None:
        progress, lengths = self.progress, self.recipe.train.lengths
        batches = batches_of_epoch(lengths, self.options["batch_size"], self.options["seed"], progress.epochs)
        first = progress.epochs * self.steps_per_epoch
        self.learner.objective.train()
        for batch in batches[progress.steps - first : self.total_steps - first]:
            is_due = time.monotonic() - self.saved_at >= self.options["checkpoint_every"]
            own_loss = self.step(batch)
            # All workers must stop, save or fail after the same step, or the others hang.
            loss, signals, due = self.workers.sum([own_loss, self.signalled, is_due])
            self.record(loss)
            if signals:
                self.stopping = True
                return
            if due or (progress.steps == self.total_steps and self.saves_at_end):
                self.save_checkpoint()
        self.finish_epoch()

    def step(self, batch: list[int]) -> float:
        """Returns this worker's part of the batch's mean loss."""
        examples = self.recipe.train
        # Dropout then depends on nothing that a checkpoint would have to hold.
        seeds = numpy.random.SeedSequence([self.options["seed"], self.progress.steps, self.workers.rank])
        torch.manual_seed(int(seeds.generate_state(1)[0]))
        terms = sum(examples.counts[row] for row in batch)
        passes = self.passes(examples, batch)
        losses = [
            self.learner.accumulate(rows, weight / terms, is_last=number == len(passes))
            for number, (rows, weight) in enumerate(passes, 1)
        ]
        self.learner.update(self.rate_at(self.progress.steps))
        return float(sum(losses))

    def passes(self, examples: Examples, batch: list[int]) -> list[tuple[list[Any], int]]:
        """Returns this worker's rows for each pass, with a weight of 0 where they only keep it in step."""

        def most(row: int) -> int:
            return self.learner.layout.rows_per_pass(self.recipe, examples.lengths[row])

        return [
            ([examples.rows[row] for row in rows or batch[-2:]], 1 if rows else 0)
            for rows in passes_of(batch, self.workers.rank, self.workers.size, most)
        ]

    def rate_at(self, step: int) -> float:
        warmup = self.options.get("warmup_steps", self.total_steps // 16)
        done = (step - warmup) / max(1, self.total_steps - warmup)
        factors = {"constant": 1, "linear": 1 - done, "cosine": (1 + math.cos(math.pi * done)) / 2}
        factor = (step + 1) / warmup if step < warmup else factors[self.options["schedule"]]
        return float(self.options.get("learning_rate", self.recipe.learning_rate) * factor)

    def record(self, loss: float) -> None:
        self.progress.steps += 1
        self.progress.epoch_loss += loss
        if not math.isfinite(loss):
            raise Refusal(f"The loss became {loss} at step {self.progress.steps}. Lower `learning_rate`.")
        if self.workers.leads:
            report(self.progress.steps, {"loss": loss, "_progress": self.progress.steps / self.total_steps})

    def finish_epoch(self) -> None:
        progress = self.progress
        values = self.validate() if self.recipe.validation.rows else {}
        if self.stopping:
            return
        steps = progress.steps - progress.epochs * self.steps_per_epoch
        progress.epochs += 1
        if values.get("validation_loss", math.inf) < (
            math.inf if progress.best_loss is None else progress.best_loss
        ):
            progress.best_loss, progress.best_epoch = values["validation_loss"], progress.epochs
            self.best_weights.clear()
            self.best_weights = self.learner.snapshot()
        values["learning_rate"] = self.rate_at(progress.steps - 1)
        if self.workers.leads:
            report(progress.steps, values)
        values = {"loss": progress.epoch_loss / max(steps, 1)} | values
        progress.epoch_loss = 0
        summary = "".join(f"  {name} {value:.4g}" for name, value in values.items())
        log(f"epoch {progress.epochs}/{self.options['epochs']}{summary}")

    @torch.no_grad()
    def validate(self) -> dict[str, float]:
        examples = self.recipe.validation
        self.learner.weights()  # makes the workers' batch norms alike
        self.learner.objective.eval()
        order = sorted(range(len(examples.rows)), key=lambda row: -examples.lengths[row])
        size = max(self.options["batch_size"], self.workers.size)
        sums = numpy.zeros(len(self.recipe.measures))
        for start in range(0, len(order), size):
            passes = self.passes(examples, order[start : start + size])
            own = torch.stack([self.learner.measure(rows) * weight for rows, weight in passes]).sum(0)
            signals, *values = self.workers.sum([self.signalled, *own.tolist()])
            sums += values
            if signals:
                self.stopping = True
                break
        return dict(zip(self.recipe.measures, (sums / sum(examples.counts)).tolist(), strict=True))

    def finish_early(self) -> None:
        """The weights so far compete with those of the best epoch."""
        if self.progress.steps == 0:
            raise Refusal("It left no checkpoint when it was stopped, so there is nothing to keep.")
        log(f"Stopped early on request, after step {self.progress.steps}.")
        self.finish_epoch()

    def state(self) -> dict[str, Any]:
        learner = self.learner
        return {
            "weights": learner.weights(),
            "optimiser": learner.optimiser_state(),
            "best": self.best_weights,
        }

    def resume(self) -> None:
        if newest := self.checkpoints.newest():
            path, self.progress = newest
            self.saved_steps = self.progress.steps
            if self.progress.best_epoch:
                self.best_weights = self.learner.snapshot()
            self.checkpoints.load(path, self.state())
            log(f"Resuming after step {self.progress.steps}.")
        if self.checkpoints.available:
            signal.signal(signal.SIGTERM, lambda *_: setattr(self, "signalled", True))

    def save_checkpoint(self) -> None:
        if self.checkpoints.available and self.progress.steps > self.saved_steps:
            self.checkpoints.save(self.progress, self.state())
        self.saved_at, self.saved_steps = time.monotonic(), self.progress.steps
