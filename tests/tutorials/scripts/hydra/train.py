import logging
from pathlib import Path

import hydra
import torch
from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig
from torch.utils.tensorboard import SummaryWriter

log = logging.getLogger(__name__)


@hydra.main(version_base=None, config_path="conf", config_name="config")
def main(cfg: DictConfig) -> None:
    output_dir = Path(HydraConfig.get().runtime.output_dir)
    weight = torch.ones(1, requires_grad=True)
    with SummaryWriter(output_dir) as writer:
        for epoch in range(cfg.epochs):
            loss = weight.square().sum()
            weight.data -= cfg.optimizer.lr * torch.autograd.grad(loss, weight)[0]
            writer.add_scalar("loss", loss, epoch)
            log.info("epoch %d: loss %.3f", epoch, loss.item())
    torch.save(weight, output_dir / "model.pt")


if __name__ == "__main__":
    main()
