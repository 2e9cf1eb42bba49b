"""Runs a finetune step: python -m trainyard.recipes JOB_FILE."""

import os
import signal
import sys
from pathlib import Path

import torch

from trainyard.recipes.hub import Pretrained
from trainyard.recipes.images import ImageRecipe
from trainyard.recipes.job import Job, Refusal, describe_model, log
from trainyard.recipes.language import LanguageRecipe
from trainyard.recipes.learner import Learner
from trainyard.recipes.memory import choose_layout
from trainyard.recipes.recipe import Recipe
from trainyard.recipes.text import TextRecipe
from trainyard.recipes.trainer import Trainer
from trainyard.recipes.workers import Workers

RECIPES: dict[str, type[Recipe]] = {
    "finetune.text": TextRecipe,
    "finetune.images": ImageRecipe,
    "finetune.language": LanguageRecipe,
}
BAD_INPUT_EXIT = 2


def source_of(job: Job) -> Pretrained:
    if job.model_folder:
        return Pretrained(job.model_folder)
    # The engine has put this commit in the cache key, so a branch that has moved since does not count.
    revision = job.options.get("commit") or job.options.get("revision", "main")
    source = Pretrained.fetch(job.options["model"], revision)
    log(f"Starting from {source.name} at revision {source.revision}.")
    return source


def train(job: Job) -> bool:
    torch.set_num_threads(job.threads)
    # AdamW's averages decay into denormals, which are many times slower to compute with.
    torch.set_flush_denormal(True)
    workers = Workers()
    source = source_of(job)
    # The first worker of each node has prepared the rows once it joins.
    workers.join()
    recipe = RECIPES[job.uses](job, source)
    if not recipe.train.rows:
        raise Refusal("No training row is left to learn from.")
    layout = choose_layout(job, recipe, workers)

    torch.manual_seed(job.options["seed"])  # all workers then make the same new layers
    model = recipe.load()
    if source.name:
        source.remember_as(job.options.get("revision", "main"))
    workers.wait_for_all("loaded")
    log(
        f"Rank {workers.rank} of {workers.size}, process {os.getpid()}, on {workers.device}: "
        f"{len(recipe.train.rows)} rows"
    )
    learner = Learner(recipe, model, layout, workers)
    trainer = Trainer(learner)
    finished = trainer.run()
    gathered = learner.gather() if finished and layout.sharded else {}
    workers.leave()
    if not finished and not trainer.signalled:
        log("Stopped, because another rank was told to stop.")
    if finished and workers.leads:
        if layout.sharded:
            model = recipe.load()
            for name, value in model.state_dict(keep_vars=True).items():
                value.data = gathered.get(name, value.data)
        recipe.save(model, job.output)
        describe_model(job.output)
    return finished


def main() -> int:
    try:
        if train(Job.read(Path(sys.argv[1]))):
            return 0
    except Refusal as refusal:
        log(f"error: {refusal}")
        return BAD_INPUT_EXIT
    except torch.OutOfMemoryError:
        log("error: The GPU ran out of memory, although the estimate fitted. Lower `batch_size`.")
        return BAD_INPUT_EXIT
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.raise_signal(signal.SIGTERM)
    return 1


if __name__ == "__main__":
    code = main()
    # A thread of Gloo that frees a tensor while the interpreter shuts down aborts the process.
    sys.stdout.flush()
    os._exit(code)
