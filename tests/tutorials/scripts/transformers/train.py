import os
import time

import torch
from transformers import (
    BertConfig,
    BertForSequenceClassification,
    Trainer,
    TrainerCallback,
    TrainingArguments,
)
from transformers.trainer_utils import get_last_checkpoint


class LongEpoch(TrainerCallback):
    """Stands in for the hours during which a real training can be killed."""

    def on_step_begin(self, args, state, control, **kwargs):
        if state.global_step == 6 and last_checkpoint is None:
            print(f"process {os.getpid()} is busy")
            time.sleep(600)


torch.manual_seed(0)
tokens = torch.randint(0, 50, (40, 8))
dataset = [{"input_ids": row, "labels": int(row[0] > 24)} for row in tokens]
model = BertForSequenceClassification(
    BertConfig(
        vocab_size=50, hidden_size=16, num_hidden_layers=1, num_attention_heads=2, intermediate_size=16
    )
)

args = TrainingArguments(
    output_dir="./outputs",
    max_steps=10,
    per_device_train_batch_size=4,
    logging_steps=1,
    save_steps=4,
    report_to="tensorboard",
    use_cpu=True,
)
last_checkpoint = get_last_checkpoint(args.output_dir) if os.path.isdir(args.output_dir) else None
trainer = Trainer(model=model, args=args, train_dataset=dataset, callbacks=[LongEpoch()])
trainer.train(resume_from_checkpoint=last_checkpoint)
trainer.save_model()
