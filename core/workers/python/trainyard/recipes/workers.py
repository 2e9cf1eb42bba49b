"""The processes that train together, and the device of this one."""

import os
from datetime import timedelta

import torch
from torch import distributed

from trainyard.recipes.job import Refusal

# CUDA's own context is part of a card's memory too.
CUDA_CONTEXT_BYTES = 5e8
PATIENCE = timedelta(hours=24)


def variable(name: str, default: int) -> int:
    return int(os.environ.get(name) or default)


class Workers:
    def __init__(self) -> None:
        self.rank = variable("RANK", 0)
        self.size = variable("WORLD_SIZE", 1)
        self.local_rank = variable("LOCAL_RANK", 0)
        self.local_size = variable("LOCAL_WORLD_SIZE", self.size)
        self.leads = self.rank == 0
        self.on_gpu = variable("TRAINYARD_GPUS", 0) > 0
        self.device = torch.device("cuda", self.local_rank) if self.on_gpu else torch.device("cpu")
        self.gpu_memory = self.claim_gpu() if self.on_gpu else 0

    def claim_gpu(self) -> float:
        """Returns how many bytes of it PyTorch may use."""
        if self.local_rank >= torch.cuda.device_count():
            raise Refusal(
                f"This process needs GPU {self.local_rank}, but PyTorch finds {torch.cuda.device_count()}: "
                f"check that the NVIDIA driver offers CUDA {torch.version.cuda}."
            )
        torch.cuda.set_device(self.device)
        free, total = torch.cuda.mem_get_info()
        if share := variable("TRAINYARD_GPU_MEMORY", 0):
            allowed = min(max(share - CUDA_CONTEXT_BYTES, share / 2), total)
            torch.cuda.set_per_process_memory_fraction(allowed / total)
            return float(allowed)
        return float(free)

    def join(self) -> None:
        if self.size == 1:
            return
        if variable("TRAINYARD_NODES", 1) > 1:
            address, port = os.environ["MASTER_ADDR"], variable("MASTER_PORT", 0)
            self.store = distributed.TCPStore(address, port, self.size, self.leads, PATIENCE)
        else:
            self.store = distributed.FileStore("workers.rendezvous", self.size)
            # Otherwise they listen on an address that the network can reach.
            os.environ.setdefault("GLOO_SOCKET_IFNAME", "lo")
            os.environ.setdefault("NCCL_SOCKET_IFNAME", "lo")
        self.wait_for_all("started")
        distributed.init_process_group(
            "cpu:gloo,cuda:nccl" if self.on_gpu else "gloo",
            store=self.store,
            rank=self.rank,
            world_size=self.size,
            timeout=timedelta(seconds=variable("TRAINYARD_COLLECTIVE_TIMEOUT", 540)),
        )

    def wait_for_all(self, stage: str) -> None:
        """Waits far longer than an exchange would, since another node may be busy with a download."""
        if self.size > 1:
            self.store.set(f"{stage} {self.rank}", "")
            self.store.wait([f"{stage} {rank}" for rank in range(self.size)], PATIENCE)

    def leave(self) -> None:
        if self.size > 1:
            self.sum([0])
            distributed.destroy_process_group()

    def sum(self, values: list[float]) -> list[float]:
        return self._reduce(values, distributed.ReduceOp.SUM)

    def least(self, values: list[float]) -> list[float]:
        return self._reduce(values, distributed.ReduceOp.MIN)

    def _reduce(self, values: list[float], operation: object) -> list[float]:
        if self.size == 1:
            return values
        numbers = torch.tensor(values, dtype=torch.float64)
        distributed.all_reduce(numbers, operation)
        return list(numbers.tolist())
