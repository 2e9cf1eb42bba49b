"""A model with its optimiser: alone, copied to each worker (DDP), or sharded over them (FSDP)."""

import contextlib
from typing import Any

import torch
from torch import distributed, nn

from trainyard.recipes.memory import Layout
from trainyard.recipes.recipe import Recipe
from trainyard.recipes.workers import Workers

Tensors = dict[str, torch.Tensor]


def is_sharded(tensor: torch.Tensor) -> bool:
    return hasattr(tensor, "to_local")


def local(tensor: Any) -> torch.Tensor:
    return tensor.to_local() if is_sharded(tensor) else tensor


class Objective(nn.Module):
    """Makes the way from rows to their losses one module, which DDP and FSDP can wrap."""

    def __init__(self, recipe: Recipe, model: Any, device: torch.device) -> None:
        super().__init__()
        self.recipe, self.model, self.device = recipe, model, device

    def forward(self, rows: list[Any]) -> torch.Tensor:
        return self.recipe.measure(self.model, rows, self.device)


class Learner:
    def __init__(self, recipe: Recipe, model: Any, layout: Layout, workers: Workers) -> None:
        self.recipe, self.model, self.layout, self.workers = recipe, model, layout, workers
        self.objective: Any = Objective(recipe, model, workers.device)
        if layout.sharded:
            self.shard()
        else:
            self.place(model)
        if workers.size > 1 and not layout.sharded:
            self.objective = nn.parallel.DistributedDataParallel(self.objective, find_unused_parameters=True)
        self.learned = {name: value for name, value in model.named_parameters() if value.requires_grad}
        self.optimiser = self.make_optimiser()

    def place(self, module: nn.Module) -> None:
        frozen = torch.bfloat16 if self.layout.halves else torch.float32
        for parameter in module.parameters():
            if not is_sharded(parameter):
                dtype = torch.float32 if parameter.requires_grad else frozen
                parameter.data = parameter.data.to(self.workers.device, dtype)
        for layer in module.modules():
            for name, buffer in layer.named_buffers(recurse=False):
                setattr(layer, name, buffer.to(self.workers.device))

    def shard(self) -> None:
        from torch.distributed import device_mesh, fsdp  # takes a second

        mesh = device_mesh.init_device_mesh(self.workers.device.type, (self.workers.size,))
        self.model.to(memory_format=torch.contiguous_format)
        # Block by block, so that no device ever holds the whole model.
        for module in [*blocks_of(self.model), self.objective]:
            self.place(module)
            fsdp.fully_shard(module, mesh=mesh, reshard_after_forward=True)

    def make_optimiser(self) -> Any:
        matrices = [value for value in self.learned.values() if value.ndim > 1]
        others = [value for value in self.learned.values() if value.ndim <= 1]
        decay = self.recipe.options["weight_decay"]
        groups = [{"params": matrices, "weight_decay": decay}, {"params": others, "weight_decay": 0.0}]
        optimiser = torch.optim.AdamW(groups, fused=True)
        # It would make these at its first step, which is too late to load a checkpoint into them.
        for value in self.learned.values():
            averages = {name: torch.zeros_like(value) for name in ("exp_avg", "exp_avg_sq")}
            optimiser.state[value] = averages | {"step": torch.zeros((), device=self.workers.device)}
        return optimiser

    def measure(self, rows: list[Any]) -> torch.Tensor:
        with torch.autocast(self.workers.device.type, torch.bfloat16, enabled=self.layout.halves):
            return self.objective(rows)

    def accumulate(self, rows: list[Any], weight: float, is_last: bool) -> torch.Tensor:
        """Adds the gradient of the rows' weighted loss to that of all workers, and returns that loss."""
        waits = not is_last and hasattr(self.objective, "no_sync")
        with self.objective.no_sync() if waits else contextlib.nullcontext():
            loss = self.measure(rows)[0] * weight
            # DDP and FSDP take the mean over the workers.
            (loss * self.workers.size).backward()
        return loss.detach()

    def update(self, rate: float) -> None:
        if limit := self.recipe.options["clip_norm"]:
            nn.utils.clip_grad_norm_(self.learned.values(), limit)
        for group in self.optimiser.param_groups:
            group["lr"] = rate
        self.optimiser.step()
        self.optimiser.zero_grad()

    def weights(self) -> Tensors:
        """Returns all that training changes in the model. Every worker must call it."""
        statistics = {name: value for name, value in self.model.named_buffers() if "running_" in name}
        # Batch norm's statistics are the leader's, as in DDP.
        for value in statistics.values() if self.workers.size > 1 else []:
            distributed.broadcast(value, 0)
        return {name: value.detach() for name, value in (self.learned | statistics).items()}

    def optimiser_state(self) -> dict[str, Tensors]:
        return {name: dict(self.optimiser.state[value]) for name, value in self.learned.items()}

    def snapshot(self) -> Tensors:
        return {name: value.to("cpu", copy=True) for name, value in self.weights().items()}

    def restore(self, snapshot: Tensors) -> None:
        for name, value in self.weights().items():
            local(value).copy_(local(snapshot[name]))

    def gather(self) -> Tensors:
        """Returns the weights in one piece on the leader, and nothing on the others."""
        whole = {}
        for name, value in self.weights().items():
            value = value.full_tensor() if is_sharded(value) else value
            if self.workers.leads:
                whole[name] = value.cpu()
        return whole


def blocks_of(module: nn.Module) -> list[nn.Module]:
    """Returns the repeated parts of a model, such as a transformer's layers."""
    is_list = isinstance(module, nn.ModuleList | nn.Sequential)
    children = list(module.children())
    if (
        is_list
        and len({type(child) for child in children}) == 1
        and not isinstance(children[0], nn.ModuleList)
    ):
        return children
    return [block for child in children for block in blocks_of(child)]
