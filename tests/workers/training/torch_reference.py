"""Trainyard's networks and their training, written with PyTorch's own modules.

usage: torch_reference.py FUNCTION ARGUMENT...   prints the function's result as JSON
"""

import json
import sys
from pathlib import Path

import torch
from torch import nn


class Residual(nn.Module):
    def __init__(self, inputs, channels, stride):
        super().__init__()
        self.conv1 = nn.Conv2d(inputs, channels, 3, stride, 1, bias=False)
        self.conv2 = nn.Conv2d(channels, channels, 3, 1, 1, bias=False)
        self.bn1, self.bn2 = nn.BatchNorm2d(channels), nn.BatchNorm2d(channels)
        self.downsample = nn.Identity()
        if stride != 1 or inputs != channels:
            projection = nn.Conv2d(inputs, channels, 1, stride, bias=False)
            self.downsample = nn.Sequential(projection, nn.BatchNorm2d(channels))

    def forward(self, values):
        return (self.bn2(self.conv2(self.bn1(self.conv1(values)).relu())) + self.downsample(values)).relu()


def modules_for(text, example):
    name, *words = text.split()
    settings = {key: int(value) for key, value in (word.split("=") for word in words[1:])}
    inputs, stride, kernel = example.shape[1], settings.get("stride", 1), settings.get("kernel", 3)
    return {
        "dense": lambda: (
            [nn.Flatten()] * (example.dim() > 2) + [nn.Linear(example[0].numel(), int(words[0]))]
        ),
        "conv": lambda: [nn.Conv2d(inputs, int(words[0]), kernel, stride, kernel // 2)],
        "residual": lambda: [Residual(inputs, int(words[0]), stride)],
        "batch_norm": lambda: [(nn.BatchNorm2d if example.dim() == 4 else nn.BatchNorm1d)(inputs)],
        "relu": lambda: [nn.ReLU(inplace=True)],
        "gelu": lambda: [nn.GELU()],
        "max_pool": lambda: [nn.MaxPool2d(int(words[0]) if words else 2)],
        "global_pool": lambda: [nn.AdaptiveAvgPool2d(1), nn.Flatten()],
        "dropout": lambda: [nn.Dropout(float(words[0]))],
    }[name]()


@torch.no_grad()
def build_network(manifest, example):
    network = nn.Sequential()
    for text in [*manifest["network"]["layers"], f"dense {len(manifest['target'].get('classes', [0]))}"]:
        for module in modules_for(text, example):
            example = module.eval()(example)
            network.append(module)
    return network.train()


def tensors_of(network):
    """Under the names that Trainyard gives them."""
    layers = nn.ModuleList(module for module in network if module.state_dict())
    return {name: value for name, value in layers.state_dict(prefix="layers.").items() if value.dim() > 0}


def read_weights(folder):
    content = (Path(folder) / "weights.safetensors").read_bytes()
    start = 8 + int.from_bytes(content[:8], "little")
    header = json.loads(content[8:start])
    header.pop("__metadata__")
    types = {"F32": torch.float32, "I64": torch.int64}
    return {
        name: torch.frombuffer(
            bytearray(content[start:][slice(*entry["data_offsets"])]), dtype=types[entry["dtype"]]
        ).reshape(entry["shape"])
        for name, entry in header.items()
    }


def read_attempt(folder):
    """The manifest, and the inputs and targets as the trainer encoded them in its working folder."""
    manifest = json.loads((Path(folder) / "output/model.json").read_text())
    content = torch.frombuffer(bytearray((Path(folder) / "train.examples").read_bytes()), dtype=torch.uint8)
    records = content.reshape(manifest["data_order"]["rows"], -1)
    targets, inputs = records[:, :4].flatten().view(torch.float32), records[:, 4:].contiguous()
    if (image := manifest["inputs"][0])["type"] == "image":
        inputs = (
            inputs.reshape(-1, image["height"], image["width"], image["channels"]).permute(0, 3, 1, 2) / 255
        )
    else:
        columns = zip(manifest["inputs"], inputs.view(torch.float32).T.unsqueeze(2), strict=True)
        # A category is stored as its index. These tables have no missing values.
        inputs = torch.cat(
            [
                (values == torch.arange(len(feature["categories"]))).float()
                if "categories" in feature
                else values
                for feature, values in columns
            ],
            dim=1,
        )
    return manifest, inputs, targets if manifest["task"] == "regression" else targets.long()


def follow(initial, trained):
    """Repeats a training of whole-table batches: the losses, and how far apart the weights end."""
    manifest, inputs, targets = read_attempt(trained)
    options = json.loads((Path(trained) / "job.json").read_text())["with"]
    network = build_network(manifest, inputs[:2])
    for name, tensor in tensors_of(network).items():
        if "running" not in name:
            tensor.copy_(read_weights(f"{initial}/output")[name])

    settings = {"lr": options["learning_rate"], "weight_decay": options["weight_decay"]}
    if options["optimiser"] == "sgd":
        optimiser = torch.optim.SGD(network.parameters(), momentum=options["momentum"], **settings)
    else:
        optimiser = torch.optim.AdamW(network.parameters(), **settings)
    schedulers, warmup = torch.optim.lr_scheduler, options.get("warmup_steps", 0)
    rest = options["epochs"] - warmup
    schedule = {
        "constant": lambda: schedulers.ConstantLR(optimiser, 1),
        "linear": lambda: schedulers.LinearLR(optimiser, 1, 0, rest),
        "cosine": lambda: schedulers.CosineAnnealingLR(optimiser, rest),
    }[options["schedule"]]()
    if warmup:
        rising = schedulers.LinearLR(optimiser, 1 / warmup, 1, warmup - 1)
        schedule = schedulers.SequentialLR(optimiser, [rising, schedule], [warmup])

    if classes := manifest["target"].get("classes"):
        weights = torch.tensor([float(options.get("class_weights", {}).get(name, 1)) for name in classes])
        criterion = nn.CrossEntropyLoss(
            weights / targets.bincount() if options.get("balance_classes") else weights
        )
    else:
        criterion, targets = nn.MSELoss(), targets.unsqueeze(1)
    losses = []
    for _ in range(options["epochs"]):
        optimiser.zero_grad()
        loss = criterion(network(inputs), targets)
        loss.backward()
        if "clip_norm" in options:
            nn.utils.clip_grad_norm_(network.parameters(), options["clip_norm"])
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
    theirs, ours = tensors_of(network), read_weights(f"{trained}/output")
    assert theirs.keys() == ours.keys()
    return {
        "losses": losses,
        "difference": max((theirs[name] - ours[name]).abs().max().item() for name in ours),
    }


def follow_all(*folders):
    """`folders` are pairs for follow(). PyTorch takes seconds to start."""
    return [follow(*pair) for pair in zip(folders[::2], folders[1::2], strict=True)]


class Rows(nn.Module):
    """As many modules flatten, which fails on a tensor with its channels last."""

    def forward(self, values):
        return values.view(values.size(0), -1)


def save_modules():
    torch.manual_seed(0)
    features = nn.Sequential(nn.Conv2d(1, 4, 3), nn.ReLU(), nn.Conv2d(4, 8, 3), nn.BatchNorm2d(8), nn.ReLU())
    torch.jit.script(features.append(Rows())).save("features.pt")
    torch.jit.script(nn.Sequential(nn.Linear(5, 16), nn.Tanh(), nn.Linear(16, 3))).save("whole.pt")
    torch.save(features.state_dict(), "state.pt")
    return True


def changed_in_module(folder):
    """Loads the fine-tuned weights into the stored module, and names those that training changed."""
    module = torch.jit.load(f"{folder}/module.pt")
    before = {name: value.clone() for name, value in module.state_dict().items()}
    weights = read_weights(folder)
    module.load_state_dict({name[7:]: value for name, value in weights.items() if name.startswith("module.")})
    return sorted(name for name, value in module.state_dict().items() if not value.equal(before[name]))


if __name__ == "__main__":
    torch.set_num_threads(1)
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
