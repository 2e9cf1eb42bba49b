"""Turns prompts and conversations into tokens, the same way for training and for scoring."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import jinja2

from trainyard.recipes.job import Refusal

Messages = list[dict[str, Any]]

# For a model that has never been taught a chat format.
PLAIN_TEMPLATE = (
    "{{ bos_token or '' }}{% for message in messages %}"
    "{{ message.role | capitalize }}:\n{{ message.content }}"
    "{{ eos_token if message.role == 'assistant' else '\n\n' }}{% endfor %}"
    "{{ 'Assistant:\n' if add_generation_prompt else '' }}"
)
SHAREGPT_ROLES = {"human": "user", "gpt": "assistant"}


@dataclass(frozen=True)
class Tokens:
    ids: list[int]
    answers: list[range]  # the places of the assistant's tokens, with the one that ends each turn


def is_chat(signature: dict[str, Any]) -> bool:
    return [column["name"] for column in signature["inputs"]] == [signature["target"]["name"]]


def question(texts: Sequence[str | None]) -> Messages:
    return [{"role": "user", "content": "\n\n".join(text for text in texts if text)}]


def answered(messages: Messages, answer: str) -> Messages:
    return [*messages, {"role": "assistant", "content": answer}]


def parse_messages(text: str | None) -> Messages:
    try:
        messages = [
            {"role": SHAREGPT_ROLES.get(one["from"], one["from"]), "content": one["value"]}
            if "from" in one
            else one
            for one in json.loads(text or "")
        ]
        if messages and all(isinstance(one[key], str) for one in messages for key in ("role", "content")):
            return messages
    except (ValueError, TypeError, KeyError):
        pass
    raise Refusal(f"{(text or '')[:60]!r} is not a JSON list of messages, each with a `role` and `content`")


def split_answer(messages: Messages) -> tuple[Messages, str | None]:
    """Returns what comes before the assistant's last message, and that message."""
    for place in reversed(range(1, len(messages))):
        if messages[place]["role"] == "assistant":
            return messages[:place], messages[place]["content"]
    return messages, None


class ChatFormat:
    def __init__(self, tokenizer: Any) -> None:
        if tokenizer.eos_token is None:
            raise Refusal("The model has no token that ends a text, so it is not one that writes answers.")
        tokenizer.chat_template = tokenizer.chat_template or PLAIN_TEMPLATE
        self.tokenizer = tokenizer
        last = self._ids(self._text(answered(question(["?"]), "!")).rstrip())[-1]
        self._ends_turns = last in tokenizer.added_tokens_decoder
        self.end_of_turn: int = last if self._ends_turns else tokenizer.eos_token_id

    def prompt(self, messages: Messages) -> list[int]:
        return self._ids(self._text(messages, add_generation_prompt=True))

    def encode(self, messages: Messages) -> Tokens:
        """Takes a conversation that ends with an answer."""
        ids, last = self._with_answer(messages)
        answers = []
        for count in range(2, len(messages)):
            if messages[count - 1]["role"] == "assistant":
                earlier, answer = self._with_answer(messages[:count])
                # Some templates write an answer differently once another follows.
                if ids[: len(earlier)] == earlier:
                    answers.append(answer)
        return Tokens(ids, [*answers, last])

    def _with_answer(self, messages: Messages) -> tuple[list[int], range]:
        prompt = self._text(messages[:-1], add_generation_prompt=True)
        whole = self._text(messages).rstrip()
        if not self._ends_turns or not whole.startswith(prompt):
            whole = prompt + messages[-1]["content"] + self.tokenizer.decode([self.end_of_turn])
        ids = self._ids(whole)
        # The prompt's last token may have merged with the answer's first.
        shared = os.path.commonprefix([self._ids(prompt), ids])
        return ids, range(max(len(shared), 1), len(ids))

    def _text(self, messages: Messages, **options: bool) -> str:
        try:
            return str(self.tokenizer.apply_chat_template(messages, tokenize=False, **options))
        except jinja2.TemplateError as error:
            raise Refusal(f"The model's chat template refuses the messages: {error}") from error

    def _ids(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False))
