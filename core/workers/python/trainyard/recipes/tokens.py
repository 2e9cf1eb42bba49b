"""Runs text models on batches of tokens, for training and for scoring."""

from collections.abc import Sequence
from typing import Any

import torch
from torch.nn import functional

from trainyard.recipes.chat import Tokens


def padded(rows: Sequence[Sequence[int]], filler: int, device: torch.device) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=device)


def encode_texts(tokenizer: Any, rows: Sequence[Sequence[str | None]], longest: int) -> list[dict[str, Any]]:
    """Of several columns, the first makes one text of a pair, and the others make the second."""
    texts = [[row[0] or "" for row in rows]]
    if len(rows[0]) > 1:
        texts.append(["\n\n".join(text or "" for text in row[1:]) for row in rows])
    encoded = tokenizer(*texts, truncation=True, max_length=longest, return_attention_mask=True)
    names = list(encoded.keys())
    # A tokenizer that adds no tokens of its own makes nothing of an empty text.
    empty = {name: [tokenizer.pad_token_id if name == "input_ids" else 1] for name in names}
    found = (dict(zip(names, values, strict=True)) for values in zip(*encoded.values(), strict=True))
    return [row if row["input_ids"] else empty for row in found]


def text_logits(model: Any, rows: Sequence[dict[str, Any]], pad: int, device: torch.device) -> torch.Tensor:
    batch = {
        name: padded([row[name] for row in rows], pad if name == "input_ids" else 0, device)
        for name in rows[0]
    }
    return model(**batch).logits.float()


def answer_losses(model: Any, head: Any, rows: Sequence[Tokens], device: torch.device) -> torch.Tensor:
    """Returns the summed loss of each row's answers. `head` is the model's layer that makes the logits."""
    # No token attends to later ones, so padding at the end needs no mask.
    ids = padded([row.ids for row in rows], 0, device)
    places = [(number, at) for number, row in enumerate(rows) for answer in row.answers for at in answer]
    row, place = torch.tensor(places, device=device).T
    # Logits take much of the time and memory, and only those that predict an answer's tokens are needed.
    with head.register_forward_pre_hook(lambda _, given: (given[0][row, place - 1].unsqueeze(0),)):
        logits = model(input_ids=ids[:, :-1], use_cache=False).logits[0]
    losses = functional.cross_entropy(logits.float(), ids[row, place], reduction="none")
    return torch.zeros(len(rows), device=device).index_add(0, row, losses)
