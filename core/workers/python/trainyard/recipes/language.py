"""finetune.language: teaches a language model to give the answers in instruction or chat data."""

from pathlib import Path
from typing import Any

import torch
import transformers

from trainyard.recipes import chat
from trainyard.recipes.hub import Pretrained, longest_input
from trainyard.recipes.job import Job, Refusal, describe_model, read_rows, warn
from trainyard.recipes.recipe import Examples, Recipe, transformer_activations
from trainyard.recipes.tokens import answer_losses


class LanguageRecipe(Recipe):
    kind = transformers.AutoModelForCausalLM
    measures = ["validation_loss"]

    def __init__(self, job: Job, source: Pretrained) -> None:
        super().__init__(job, source)
        self.config = source.config()
        self.uses_lora = self.options["method"] == "lora"
        self.outline = source.outline(self.kind, self.config)
        # Transformers would also build one from an encoder, whose tokens can see the answer.
        if self.config.is_encoder_decoder or not getattr(self.config, "is_decoder", True):
            raise Refusal(f"{source} is a {self.config.model_type} model, and not a causal language model.")
        with torch.device("meta"):
            self.outline = self.adapted(self.outline)
        self.tokenizer = source.tokenizer()
        self.format = chat.ChatFormat(self.tokenizer)
        self.longest = min(self.options["max_length"], longest_input(self.config, self.tokenizer))
        self.train, self.validation = self.read("train"), self.read("validation")
        self.learning_rate = 3e-4 if self.uses_lora else 2e-5
        self.ways_to_shrink = ["a lower `max_length`"] + ([] if self.uses_lora else ["`method: lora`"])

    def read(self, table: str) -> Examples:
        name = "training" if table == "train" else table
        given = read_rows(table)
        whole = []
        for row in given:
            try:
                prompt, answer = self.conversation(row)
                if answer is not None:
                    whole.append(self.format.encode(chat.answered(prompt, answer)))
            except Refusal as error:
                raise Refusal(f"A {name} row cannot be used: {error}.") from error
        rows = [self.cut(tokens) for tokens in whole if tokens.answers[0].start < self.longest]
        limit = f"{self.longest} tokens, the most that `max_length` and the model allow"
        if len(rows) < len(given):
            warn(
                f"{len(given) - len(rows)} of the {len(given)} {name} rows are left out: "
                f"no answer starts within {limit}."
            )
        if cut := sum(tokens.answers[0].start < self.longest < len(tokens.ids) for tokens in whole):
            warn(f"{cut} of the {len(given)} {name} rows are cut at {limit}.")
        return Examples(rows, [len(row.ids) for row in rows], [sum(map(len, row.answers)) for row in rows])

    def conversation(self, row: dict[str, Any]) -> tuple[chat.Messages, str | None]:
        if chat.is_chat(self.manifest):
            return chat.split_answer(chat.parse_messages(row["target"]))
        return chat.question(row["texts"]), row["target"]

    def cut(self, tokens: chat.Tokens) -> chat.Tokens:
        answers = [range(answer.start, min(answer.stop, self.longest)) for answer in tokens.answers]
        return chat.Tokens(tokens.ids[: self.longest], answers)

    def adapted(self, model: Any) -> Any:
        if not self.uses_lora:
            return model
        import peft  # takes seconds, and other trainings do without it

        rank = self.options["lora_rank"]
        settings = peft.LoraConfig(
            task_type="CAUSAL_LM", r=rank, lora_alpha=2 * rank, target_modules="all-linear"
        )
        return peft.get_peft_model(model, settings)

    def load(self) -> Any:
        # As stored: the weights only take their size for training once they are on the device.
        return self.adapted(self.source.model(self.kind, self.config, "auto"))

    def measure(self, model: Any, rows: list[Any], device: torch.device) -> torch.Tensor:
        return answer_losses(model, model.get_output_embeddings(), rows, device).sum(0, keepdim=True)

    def activations(self, length: int) -> float:
        logits = 4 * length * self.config.get_text_config().vocab_size
        return float(transformer_activations(self.outline, length) + logits)

    def save(self, model: Any, folder: Path) -> None:
        self.save_base(folder / "base")
        self.tokenizer.save_pretrained(folder)
        if not self.uses_lora:
            model.save_pretrained(folder)
            return
        settings = model.peft_config["default"]
        settings.base_model_name_or_path = self.source.name or "base"
        settings.revision = self.source.revision or None
        settings.target_modules = sorted(settings.target_modules)
        model.save_pretrained(folder, save_embedding_layers=False)
        (folder / "README.md").unlink(missing_ok=True)  # PEFT's unfilled model card

    def save_base(self, folder: Path) -> None:
        folder.mkdir()
        if self.source.name:
            named = {"name": self.source.name, "revision": self.source.revision}
            describe_model(folder, pretrained=named)
        else:
            self.source.copy_to(folder)
            describe_model(folder)
