"""Fine-tunes as Transformers' own guides do, with `Trainer` and padding for each batch.

finetune_peer.py text|language TRAIN VALIDATION OUTPUT SETTINGS_JSON
"""

import json
import os
import sys

import pyarrow.parquet
import torch
import transformers

kind, train_file, validation_file, output = sys.argv[1:5]
settings = json.loads(sys.argv[5])
transformers.set_seed(settings["seed"])
tokenizer = transformers.AutoTokenizer.from_pretrained(settings["model"])
tables = [pyarrow.parquet.read_table(file).to_pylist() for file in (train_file, validation_file)]
target = settings["target"]

if kind == "text":
    classes = sorted({row[target] for row in tables[0]})
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        settings["model"], num_labels=len(classes)
    )
    collator = transformers.DataCollatorWithPadding(tokenizer)

    def encode(row):
        return {**tokenizer(row[settings["text"]], truncation=True), "label": classes.index(row[target])}

else:
    import peft

    model = transformers.AutoModelForCausalLM.from_pretrained(settings["model"], dtype=torch.float32)
    lora = peft.LoraConfig(task_type="CAUSAL_LM", r=16, lora_alpha=32, target_modules="all-linear")
    model = peft.get_peft_model(model, lora)
    collator = transformers.DataCollatorForSeq2Seq(tokenizer)

    def encode(row):
        asked = [{"role": "user", "content": row[settings["prompt"]]}]
        prompt = tokenizer.apply_chat_template(asked, add_generation_prompt=True)["input_ids"]
        answer = tokenizer.encode(row[target] + tokenizer.eos_token)
        return {"input_ids": prompt + answer, "labels": [-100] * len(prompt) + answer}


def accuracy(found):
    return {"accuracy": (found.predictions.argmax(1) == found.label_ids).mean().item()}


class Report(transformers.TrainerCallback):
    def on_log(self, args, state, control, logs, **_):
        names = {"loss": "loss", "eval_loss": "validation_loss", "eval_accuracy": "validation_accuracy"}
        values = {ours: logs[theirs] for theirs, ours in names.items() if theirs in logs}
        with open(os.environ["TRAINYARD_METRICS"], "a") as file:
            print(json.dumps({"step": state.global_step, **values}), file=file)


train, validation = ([encode(row) for row in table] for table in tables)
arguments = transformers.TrainingArguments(
    "checkpoints",
    num_train_epochs=settings["epochs"],
    per_device_train_batch_size=settings["batch_size"],
    per_device_eval_batch_size=settings["batch_size"],
    learning_rate=settings["learning_rate"],
    warmup_steps=settings["warmup_steps"],
    weight_decay=0.01,
    eval_strategy="epoch",
    save_strategy="no",
    logging_steps=1,
    seed=settings["seed"],
    report_to="none",
    disable_tqdm=True,
    use_cpu=True,
)
trainer = transformers.Trainer(
    model,
    arguments,
    data_collator=collator,
    train_dataset=train,
    eval_dataset=validation,
    processing_class=tokenizer,
    compute_metrics=accuracy if kind == "text" else None,
    callbacks=[Report],
)
trainer.train()
trainer.save_model(output)
