import argparse

import torch
from torch import nn
from torch.utils.tensorboard import SummaryWriter

parser = argparse.ArgumentParser()
parser.add_argument("--epochs", type=int, default=10)
args = parser.parse_args()

with open("data/points.csv") as file:
    points = torch.tensor([[float(cell) for cell in line.split(",")] for line in file])
x, y = points[:, :1], points[:, 1:]

torch.manual_seed(0)
model = nn.Linear(1, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.05)
writer = SummaryWriter()

for epoch in range(args.epochs):
    loss = nn.functional.mse_loss(model(x), y)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    writer.add_scalar("Loss/train", loss, epoch)

writer.close()
torch.save(model.state_dict(), "model.pth")
print("Saved PyTorch Model State to model.pth")
