import torch
import torch.distributed as dist
from torch import nn
from torch.nn.parallel import DistributedDataParallel as DDP
from torch.utils.tensorboard import SummaryWriter

dist.init_process_group("gloo")
rank = dist.get_rank()
print(f"Start running on rank {rank} of {dist.get_world_size()}.\n", end="")

model = DDP(nn.Linear(4, 1))
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
writer = SummaryWriter() if rank == 0 else None
for step in range(5):
    loss = model(torch.ones(2, 4)).square().mean()
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    if writer:
        writer.add_scalar("loss", loss, step)

if writer:
    writer.close()
    torch.save(model.module.state_dict(), "model.pt")
dist.destroy_process_group()
