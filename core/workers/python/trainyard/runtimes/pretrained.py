"""Scores the models of the finetune steps, and folders that Transformers' save_pretrained wrote."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import trainyard.recipes  # noqa: F401  (sets what the libraries read on import)

# isort: split
import numpy
import torch
import transformers

from trainyard.recipes import chat
from trainyard.recipes.hub import Pretrained, longest_input, weights_of
from trainyard.recipes.job import read_json
from trainyard.recipes.pixels import PixelFormat
from trainyard.recipes.tokens import answer_losses, encode_texts, padded, text_logits

Rows = dict[str, Any]
Signature = dict[str, Any]
Item = TypeVar("Item")

TOKENS_AT_ONCE = 2048
IMAGES_AT_ONCE = 32
LONGEST_ANSWER = 256  # in tokens, when no answer is expected


def in_batches(items: Sequence[Item], lengths: list[int], work: Callable[[list[Item]], Any]) -> list[Any]:
    """Hands `work` items of similar length, and returns its results in the items' order."""
    order = sorted(range(len(items)), key=lambda number: -lengths[number])
    results: dict[int, Any] = {}
    while len(results) < len(order):
        start = len(results)
        numbers = order[start : start + max(1, TOKENS_AT_ONCE // lengths[order[start]])]
        with torch.inference_mode():
            results.update(zip(numbers, work([items[number] for number in numbers]), strict=True))
    return [results[number] for number in range(len(items))]


class Model:
    def __init__(self, signature: Signature) -> None:
        self.signature = signature
        self.device = torch.device("cuda" if int(os.environ.get("TRAINYARD_GPUS", 0)) > 0 else "cpu")

    def columns(self, rows: Rows) -> list[Any]:
        names = [column["name"] for column in self.signature["inputs"]]
        if absent := [name for name in names if name not in rows]:
            raise ValueError(f"The rows have no column '{absent[0]}', which the model needs.")
        return [rows[name] for name in names]

    def texts(self, rows: Rows) -> list[tuple[str | None, ...]]:
        texts = list(zip(*self.columns(rows), strict=True))
        if not all(text is None or isinstance(text, str) for row in texts for text in row):
            raise ValueError("The model takes text.")
        return texts

    def scores(self, logits: list[torch.Tensor]) -> Any:
        target = self.signature["target"]
        if not logits:
            return numpy.zeros((0, len(target.get("classes", [None]))))
        values = torch.stack(logits).double().cpu()
        if self.signature["task"] == "regression":
            return (values * target.get("scale", 1) + target.get("mean", 0)).numpy()
        return values.softmax(1).numpy()


class TextModel(Model):
    def __init__(self, signature: Signature, source: Pretrained) -> None:
        super().__init__(signature)
        config = source.config()
        self.tokenizer = source.tokenizer()
        if getattr(config, "pad_token_id", None) is None:
            config.pad_token_id = self.tokenizer.pad_token_id
        self.longest = longest_input(config, self.tokenizer)
        kind = transformers.AutoModelForSequenceClassification
        self.model = source.model(kind, config, torch.float32).to(self.device)

    def predict(self, rows: Rows) -> Any:
        texts = self.texts(rows)
        encoded = encode_texts(self.tokenizer, texts, self.longest) if texts else []
        lengths = [len(row["input_ids"]) for row in encoded]
        pad = self.model.config.pad_token_id
        return self.scores(
            in_batches(encoded, lengths, lambda some: text_logits(self.model, some, pad, self.device))
        )


class ImageModel(Model):
    def __init__(self, signature: Signature, source: Pretrained) -> None:
        super().__init__(signature)
        config = source.config()
        self.format = PixelFormat.of(config, source.folder)
        kind = transformers.AutoModelForImageClassification
        self.model = source.model(kind, config, torch.float32).to(self.device)

    def predict(self, rows: Rows) -> Any:
        (images,) = self.columns(rows)
        shape = tuple(self.signature["inputs"][0][side] for side in ("height", "width", "channels"))
        if getattr(images, "shape", ())[1:] != shape or images.dtype != numpy.uint8:
            raise ValueError("The model takes images of {} x {} x {} bytes.".format(*shape))
        logits: list[torch.Tensor] = []
        with torch.inference_mode():
            for start in range(0, len(images), IMAGES_AT_ONCE):
                some = torch.tensor(images[start : start + IMAGES_AT_ONCE], device=self.device)
                logits.extend(self.model(pixel_values=self.format.apply(some)).logits)
        return self.scores(logits)


class LanguageModel(Model):
    def __init__(self, signature: Signature, source: Pretrained, folder: Path) -> None:
        super().__init__(signature)
        config = source.config()
        has_own_tokenizer = (folder / "tokenizer_config.json").exists()
        self.tokenizer = (Pretrained(folder) if has_own_tokenizer else source).tokenizer()
        self.format = chat.ChatFormat(self.tokenizer)
        self.longest = longest_input(config, self.tokenizer)
        halves = self.device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        dtype = torch.bfloat16 if halves else torch.float32
        self.model = source.model(transformers.AutoModelForCausalLM, config, dtype).to(self.device)
        ends = self.model.generation_config.eos_token_id
        self.ends = {self.format.end_of_turn, self.tokenizer.eos_token_id}
        self.ends.update(ends if isinstance(ends, list) else [] if ends is None else [ends])
        # The model's own settings may ask for sampling or penalties.
        self.model.generation_config = transformers.GenerationConfig(
            do_sample=False, eos_token_id=sorted(self.ends), pad_token_id=self.format.end_of_turn
        )
        if is_adapter(folder):
            import peft  # takes seconds, and other models do without it

            adapted = peft.PeftModel.from_pretrained(self.model, folder, torch_device=self.device.type)
            # Merging would round small changes away in 16 bits.
            self.model = adapted if halves else adapted.merge_and_unload()

    def predict(self, rows: Rows) -> list[str]:
        # A conversation that ends with a question is answered; one that ends with an answer, answered anew.
        prompts = [
            one[:-1] if one[1:] and one[-1]["role"] == "assistant" else one for one in self.messages(rows)
        ]
        return self.answers(prompts, [LONGEST_ANSWER] * len(prompts))

    def grade(self, rows: Rows, expected: list[str | None]) -> list[dict[str, Any]]:
        prompts = self.messages(rows)
        if chat.is_chat(self.signature):
            parts = [chat.split_answer(messages) for messages in prompts]
            prompts, expected = [part[0] for part in parts], [part[1] for part in parts]
        whole = []
        for prompt, answer in zip(prompts, expected, strict=True):
            if answer is None:
                raise ValueError("A row has no answer to compare the model's with.")
            whole.append(self.fitted(self.format.encode(chat.answered(prompt, answer))))
        head = self.model.get_output_embeddings()
        lengths = [len(row.ids) for row in whole]
        losses = in_batches(whole, lengths, lambda some: answer_losses(self.model, head, some, self.device))
        counts = [len(row.answers[0]) for row in whole]
        answers = self.answers(prompts, [count + count // 4 + 8 for count in counts])
        return [
            {"expected": wanted, "answer": answer, "loss": float(loss) / count, "tokens": count}
            for wanted, answer, loss, count in zip(expected, answers, losses, counts, strict=True)
        ]

    def messages(self, rows: Rows) -> list[chat.Messages]:
        if chat.is_chat(self.signature):
            return [chat.parse_messages(row[0]) for row in self.texts(rows)]
        return [chat.question(row) for row in self.texts(rows)]

    def fitted(self, tokens: chat.Tokens) -> chat.Tokens:
        """Keeps only the last answer, and drops the start of what is too long for the model."""
        excess = max(0, len(tokens.ids) - self.longest)
        answer = tokens.answers[-1]
        return chat.Tokens(tokens.ids[excess:], [range(max(1, answer.start - excess), answer.stop - excess)])

    def answers(self, prompts: list[chat.Messages], limits: list[int]) -> list[str]:
        limits = [min(limit, self.longest // 2) for limit in limits]
        room = self.longest - max(limits, default=0)
        asked = [(self.format.prompt(one)[-room:], limit) for one, limit in zip(prompts, limits, strict=True)]
        return in_batches(asked, [len(ids) + limit for ids, limit in asked], self.generate)

    def generate(self, asked: list[tuple[list[int], int]]) -> list[str]:
        # All prompts must end at the same place, so the padding goes in front.
        ids = padded([prompt[::-1] for prompt, _ in asked], self.format.end_of_turn, self.device).flip(1)
        mask = padded([[1] * len(prompt) for prompt, _ in asked], 0, self.device).flip(1)
        most = max(limit for _, limit in asked)
        written = self.model.generate(input_ids=ids, attention_mask=mask, max_new_tokens=most)
        answers = []
        for row, (_, limit) in zip(written[:, ids.shape[1] :].tolist(), asked, strict=True):
            end = next((place for place, token in enumerate(row[:limit]) if token in self.ends), limit)
            answers.append(self.tokenizer.decode(row[:end], skip_special_tokens=True).strip())
        return answers


def is_adapter(folder: Path) -> bool:
    return (folder / "adapter_config.json").exists()


def base_of(adapter: Path) -> Pretrained:
    if (adapter / "base").is_dir():
        return weights_of(adapter / "base")
    settings = read_json(adapter / "adapter_config.json")
    name = settings["base_model_name_or_path"]
    if os.path.isabs(name) and os.path.isdir(name):
        return Pretrained(Path(name))
    return Pretrained.fetch(name, settings.get("revision") or "main")


def plain_signature(config: Any) -> Signature:
    architecture = (config.architectures or [config.model_type])[0]
    target: dict[str, Any] = {"name": ""}
    if architecture.endswith(("ForCausalLM", "LMHeadModel")):
        task = "language"
    elif not architecture.endswith("ForSequenceClassification"):
        raise ValueError(
            f"Of Transformers' models, text classifiers and language models can be scored, "
            f"and {architecture} is neither."
        )
    elif config.num_labels == 1:
        task = "regression"
    elif config.problem_type in ("multi_label_classification", "regression"):
        raise ValueError(
            "The model gives several values for each text. It must give one class or one number."
        )
    else:
        task = "binary" if config.num_labels == 2 else "multiclass"
        names = [str(config.id2label[number]) for number in range(config.num_labels)]
        # LABEL_0 is what Transformers calls a class that the training data knew as 0.
        target["classes"] = [name.removeprefix("LABEL_") for name in names]
    name = "prompt" if task == "language" else "text"
    column = {"name": name, "type": "text", "flags_missing": False, "required": True}
    return {"task": task, "target": target, "inputs": [column]}


def load(folder: Path) -> TextModel | ImageModel | LanguageModel:
    source = base_of(folder) if is_adapter(folder) else weights_of(folder)
    if (folder / "model.json").exists():
        manifest = read_json(folder / "model.json")
        signature = {key: manifest[key] for key in ("task", "target", "inputs")}
    elif is_adapter(folder) and read_json(folder / "adapter_config.json").get("task_type") not in (
        None,
        "CAUSAL_LM",
    ):
        raise ValueError(
            "Only a language model's adapter can be scored. Save this one after merge_and_unload()."
        )
    else:
        signature = plain_signature(source.config())
    if signature["task"] == "language":
        return LanguageModel(signature, source, folder)
    takes_images = signature["inputs"][0]["type"] == "image"
    return ImageModel(signature, source) if takes_images else TextModel(signature, source)
