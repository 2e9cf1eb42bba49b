"""Writes a model's tokenizer.json and chat template in GGUF's terms."""

import re

import gguf
from tokenizers import Tokenizer

from trainyard.recipes.chat import PLAIN_TEMPLATE

from .folders import BadModel, ModelFolders, Settings, Unsupported

_WORDS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|"
_REST = r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
_UPPER, _LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_CASED_WORDS = rf"[^\r\n\p{{L}}\p{{N}}]?{_UPPER}*{_LOWER}+|[^\r\n\p{{L}}\p{{N}}]?{_UPPER}+{_LOWER}*|"

# llama.cpp knows each way to split a text into words by a name. The keys are what _splits() gives.
_SPLITTERS = {
    ("bytes",): "gpt-2",
    ("digits", "bytes"): "smollm",
    (_WORDS + r"\p{N}{1,3}" + _REST,): "llama-bpe",
    (_WORDS + r"\p{N}" + _REST,): "qwen2",
    (_CASED_WORDS + r"\p{N}" + _REST.replace(r"+[\r\n]*", r"+[\r\n/]*"),): "tekken",
}


def _steps(stage: Settings | None) -> list[Settings]:
    """The parts of a normalizer or a pre-tokenizer."""
    return [] if not stage else stage.get("pretokenizers") or stage.get("normalizers") or [stage]


def _splits(step: Settings) -> tuple[str, ...]:
    if step["type"] == "ByteLevel" and not step["add_prefix_space"]:
        return ("bytes",) if step.get("use_regex", True) else ()
    if step["type"] == "Digits" and step["individual_digits"]:
        return ("digits",)
    return (step.get("pattern", {}).get("Regex", step["type"]),)


class Vocabulary:
    def __init__(self, folders: ModelFolders) -> None:
        self._folder = folders.holding("tokenizer.json")
        self._file = folders.json("tokenizer.json")
        if not self._file:
            raise BadModel("The model has no tokenizer.json. Save its tokenizer into its folder.")
        self._tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._settings = folders.json("special_tokens_map.json") | folders.json("tokenizer_config.json")
        self._generation = folders.json("config.json") | folders.json("generation_config.json")
        model = self._file["model"]
        self._merges = [
            pair.split(" ") if isinstance(pair, str) else pair for pair in model.get("merges", [])
        ]
        self._stages = _steps(self._file["normalizer"]) + _steps(self._file["pre_tokenizer"])
        splits = sum((_splits(step) for step in self._stages if step["type"] != "NFC"), ())
        self._splitter = _SPLITTERS.get(splits)
        is_sentencepiece = model.get("byte_fallback") and set(splits) <= {"Prepend", "Replace", "Metaspace"}
        if not self._merges or not (self._splitter or is_sentencepiece):
            raise Unsupported("this model's kind of tokenizer")

    def describe(self, writer: gguf.GGUFWriter, size: int) -> None:
        """`size` counts the embedding's rows, of which the last ones may have no token."""
        if self._tokenizer.get_vocab_size() > size:
            raise BadModel("The tokenizer has more tokens than the model has embeddings.")
        tokens = [self._tokenizer.id_to_token(number) for number in range(size)]
        added = {token["id"]: token["special"] for token in self._file["added_tokens"]}
        writer.add_token_list([token or f"[PAD{number}]" for number, token in enumerate(tokens)])
        writer.add_token_types([self._type(token, added.get(number)) for number, token in enumerate(tokens)])
        if self._splitter:
            writer.add_tokenizer_model("gpt2")
            writer.add_tokenizer_pre(self._splitter)
            writer.add_token_merges([" ".join(pair) for pair in self._merges])
        else:
            self._describe_sentencepiece(writer, tokens)
        self._describe_ends(writer)
        for key, add in [
            ("temperature", writer.add_sampling_temp),
            ("top_p", writer.add_sampling_top_p),
            ("top_k", writer.add_sampling_top_k),
        ]:
            if self._generation.get("do_sample") and self._generation.get(key) is not None:
                add(self._generation[key])

    def _type(self, token: str | None, special: bool | None) -> gguf.TokenType:
        if token is None:
            return gguf.TokenType.UNUSED
        if special is not None:
            return gguf.TokenType.CONTROL if special else gguf.TokenType.USER_DEFINED
        is_byte = not self._splitter and re.fullmatch("<0x[0-9A-F]{2}>", token)
        return gguf.TokenType.BYTE if is_byte else gguf.TokenType.NORMAL

    def _describe_sentencepiece(self, writer: gguf.GGUFWriter, tokens: list[str | None]) -> None:
        # llama.cpp first joins the pair whose result scores highest.
        ranks = {"".join(pair): rank for rank, pair in reversed(list(enumerate(self._merges)))}
        writer.add_tokenizer_model("llama")
        writer.add_token_scores([-float(ranks.get(token or "", len(self._merges))) for token in tokens])
        writer.add_add_space_prefix(
            any(
                step["type"] == "Prepend" or step.get("prepend_scheme", "never") != "never"
                for step in self._stages
            )
        )

    def _id_of(self, role: str) -> int | None:
        token = self._settings.get(role)
        text = token["content"] if isinstance(token, dict) else token
        found = self._tokenizer.token_to_id(text) if text else self._generation.get(role + "_id")
        return found if isinstance(found, int) else None

    def _template(self) -> str | None:
        if (file := self._folder / "chat_template.jinja").exists():
            return file.read_text(encoding="utf-8")
        known = self._settings.get("chat_template")
        return (
            {one["name"]: one["template"] for one in known}.get("default")
            if isinstance(known, list)
            else known
        )

    def _describe_ends(self, writer: gguf.GGUFWriter) -> None:
        stops = self._generation.get("eos_token_id")
        ends = [self._id_of("eos_token"), *(stops if isinstance(stops, list) else [stops])]
        distinct = dict.fromkeys(end for end in ends if end is not None)
        for add, end in zip(
            [writer.add_eos_token_id, writer.add_eot_token_id, writer.add_eom_token_id],
            distinct,
            strict=False,
        ):
            add(end)
        first, template = self._id_of("bos_token"), self._template() or PLAIN_TEMPLATE
        begins = first is not None and self._tokenizer.encode("").ids[:1] == [first]
        if first is not None:
            writer.add_bos_token_id(first)
            # llama.cpp would also put it before a chat that was trained without it.
            if "bos_token" not in template and self._tokenizer.id_to_token(first) not in template:
                begins = False
        writer.add_add_bos_token(begins)
        writer.add_add_eos_token(False)
        writer.add_chat_template(template)
