"""finetune.text: predicts a class or a number from text."""

from pathlib import Path
from typing import Any

import torch
import transformers

from trainyard.recipes.hub import Pretrained, longest_input
from trainyard.recipes.job import Job, Refusal, read_rows, warn
from trainyard.recipes.recipe import Examples, Supervised, transformer_activations
from trainyard.recipes.tokens import encode_texts, text_logits


class TextRecipe(Supervised):
    kind = transformers.AutoModelForSequenceClassification
    ways_to_shrink = ["a lower `max_length`"]

    def __init__(self, job: Job, source: Pretrained) -> None:
        super().__init__(job, source)
        self.tokenizer = source.tokenizer()
        if self.tokenizer.pad_token is None:
            raise Refusal(f"{source} has no token to pad a batch with.")
        self.config.pad_token_id = self.tokenizer.pad_token_id
        # It is saved with the tokenizer, so that scoring cuts texts where training did.
        self.tokenizer.model_max_length = min(
            self.options["max_length"], longest_input(self.config, self.tokenizer)
        )
        self.train, self.validation = self.read("train"), self.read("validation")
        if cut := self.train.lengths.count(self.tokenizer.model_max_length):
            warn(
                f"{cut} of the {len(self.train.rows)} training texts are cut at "
                f"{self.tokenizer.model_max_length} tokens, the most that `max_length` and the model allow."
            )
        # BERT's usual rate, and a higher one for narrower models.
        self.learning_rate = 5e-5 * 768 / max(getattr(self.config, "hidden_size", 768), 128)

    def read(self, table: str) -> Examples:
        rows = read_rows(table)
        texts = [row["texts"] for row in rows]
        encoded = encode_texts(self.tokenizer, texts, self.tokenizer.model_max_length) if rows else []
        pairs = [(tokens, row["target"]) for tokens, row in zip(encoded, rows, strict=True)]
        return Examples(pairs, [len(tokens["input_ids"]) for tokens in encoded], [1] * len(rows))

    def measure(self, model: Any, rows: list[Any], device: torch.device) -> torch.Tensor:
        logits = text_logits(model, [tokens for tokens, _ in rows], self.config.pad_token_id, device)
        return self.compare(logits, [target for _, target in rows])

    def activations(self, length: int) -> float:
        return transformer_activations(self.outline, length)

    def save(self, model: Any, folder: Path) -> None:
        model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
