"""One rank of PyTorch at its best, repeating the training that Trainyard ran in a folder.

usage: training_peer.py FOLDER DEVICE eager|compiled
"""

import json
import os
import sys
import time
from pathlib import Path

import torch
import torch.distributed as dist

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "workers/training"))
from torch_reference import build_network, read_attempt  # noqa: E402


def main(folder, device, mode):
    rank, size = int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    options = json.loads((Path(folder) / "job.json").read_text())["with"]
    manifest, inputs, targets = read_attempt(folder)
    network = build_network(manifest, inputs[:2]).to(device, memory_format=torch.channels_last)
    inputs, targets = inputs.to(device), targets.to(device)
    optimiser = torch.optim.AdamW(network.parameters(), options["learning_rate"], fused=True)
    if size > 1:
        dist.init_process_group("gloo", f"file://{Path.cwd()}/rendezvous", rank=rank, world_size=size)
        network = torch.nn.parallel.DistributedDataParallel(
            network, gradient_as_bucket_view=True, static_graph=True, broadcast_buffers=False
        )
    if mode == "compiled":
        network = torch.compile(network, mode="reduce-overhead", dynamic=False)
    autocast = torch.autocast(device, torch.bfloat16) if options.get("precision") == "bfloat16" else None
    forward = autocast(network.__call__) if autocast else network

    shuffler, step = torch.Generator().manual_seed(1), 0
    with open(os.environ["TRAINYARD_METRICS"], "w", buffering=1) as metrics:
        for _ in range(options["epochs"]):
            order = torch.randperm(len(inputs), generator=shuffler).to(device)
            for batch in order.split(options["batch_size"]):
                rows = batch[rank::size] if size > 1 else batch
                optimiser.zero_grad()
                outputs = forward(inputs.index_select(0, rows)).float()
                loss = torch.nn.functional.cross_entropy(outputs, targets.index_select(0, rows))
                loss.backward()
                optimiser.step()
                step += 1
                if rank == 0:
                    metrics.write(f'{{"_time": {time.time()}, "step": {step}, "loss": {loss.item()}}}\n')
    if size > 1:
        dist.barrier()
        dist.destroy_process_group()


if __name__ == "__main__":
    main(*sys.argv[1:])
