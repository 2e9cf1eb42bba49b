"""Writes small random language models of each kind, and prints what Transformers makes of them."""

import json
from pathlib import Path

import peft
import tokenizers
import torch
import transformers
from tokenizers import decoders, pre_tokenizers, processors

TEXT = "The train's 12345 cars left at 9:40,  didn't they?\n\nÜber café/naïve McKay 東京 🚂\tend."
CORPUS = [TEXT.replace("🚂", ""), Path(json.__file__).read_text()]
WORDS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}%s| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"  # noqa: E501
TEKKEN = r"[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+|[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"  # noqa: E501
TEMPLATE = (
    "{% for one in messages %}<|turn|>{{ one.role }}\n{{ one.content }}</s>{% endfor %}<|turn|>assistant\n"
)
SPECIAL = ["<unk>", "<s>", "</s>", "<|turn|>"]
SIZES = {"hidden_size": 64, "intermediate_size": 96, "num_hidden_layers": 2, "num_attention_heads": 4}
SHARED = {"vocab_size": 1024, "bos_token_id": 1, "eos_token_id": 2, "initializer_range": 0.15}


def tokenizer(splitter, begins=False, template=None):
    pieces = isinstance(splitter, pre_tokenizers.Metaspace)
    made = tokenizers.Tokenizer(tokenizers.models.BPE(byte_fallback=pieces))
    # Trained on whole lines, its tokens span every boundary that a wrong splitter would miss.
    made.pre_tokenizer = (
        pre_tokenizers.Metaspace() if pieces else pre_tokenizers.ByteLevel(False, use_regex=False)
    )
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=700,
        show_progress=False,
        special_tokens=SPECIAL + [f"<0x{byte:02X}>" for byte in range(256 * pieces)],
        initial_alphabet=[] if pieces else pre_tokenizers.ByteLevel.alphabet(),
    )
    made.train_from_iterator([*CORPUS[0].split(" ") * 30, *CORPUS[1].splitlines()], trainer)
    stored = json.loads(made.to_str())
    stored["added_tokens"] = stored["added_tokens"][: len(SPECIAL)]
    made = tokenizers.Tokenizer.from_str(json.dumps(stored))
    made.pre_tokenizer, made.decoder = splitter, decoders.Metaspace() if pieces else decoders.ByteLevel()
    if begins:
        made.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 1)])
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=made, bos_token="<s>", eos_token="</s>", chat_template=template
    )


def split_by(pattern):
    words = pre_tokenizers.Split(tokenizers.Regex(pattern), "isolated")
    return pre_tokenizers.Sequence([words, pre_tokenizers.ByteLevel(False, use_regex=False)])


def model(kind, **settings):
    sizes = SIZES if kind == "gpt2" else {**SIZES, "num_key_value_heads": 2}
    made = transformers.AutoModelForCausalLM.from_config(
        transformers.AutoConfig.for_model(kind, **sizes, **SHARED, **settings)
    )
    # Biases begin as zeros and norms as ones, which would hide a mix-up.
    for weight in made.parameters():
        if weight.dim() == 1:
            weight.data += 0.2 * torch.randn_like(weight)
    return made


def adapted(base, name, **settings):
    """Leaves the folder as finetune.language does for a base that is a folder."""
    base.save_pretrained(f"{name}/base")
    signature = {"inputs": [{"name": "question", "type": "text"}], "target": {"name": "answer"}}
    Path(name, "model.json").write_text(
        json.dumps({"version": 3, "kind": "python", "task": "language", **signature})
    )
    made = peft.get_peft_model(base, peft.LoraConfig(r=4, lora_alpha=6, **settings))
    for weight in made.parameters():
        if weight.requires_grad:
            weight.data += 0.1 * torch.randn_like(weight)
    return made


def described(name, network, words):
    network.save_pretrained(name, max_shard_size="200KB")
    words.save_pretrained(name)
    chat = [{"role": "user", "content": TEXT}]
    ids = words.apply_chat_template(chat, return_dict=False) if words.chat_template else words.encode(TEXT)
    best = network.float().eval()(torch.tensor([ids])).logits[0, -1].log_softmax(0).topk(5)
    request = {"messages": chat} if words.chat_template else {"prompt": TEXT}
    return {
        "request": request,
        "tokens": len(ids),
        "best": dict(zip(best.indices.tolist(), best.values.tolist(), strict=True)),
    }


torch.manual_seed(0)
llama3 = {
    "rope_type": "llama3",
    "rope_theta": 5e4,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
}
digits = pre_tokenizers.Sequence([pre_tokenizers.Digits(True), pre_tokenizers.ByteLevel(False)])
models = {
    "llama3": (
        model(
            "llama", rope_parameters={**llama3, "original_max_position_embeddings": 64}, attention_bias=True
        ),
        tokenizer(split_by(WORDS % "{1,3}"), True, "{{ bos_token }}" + TEMPLATE),
    ),
    "mistral": (
        model("mistral", rope_parameters={"rope_type": "linear", "rope_theta": 1e4, "factor": 2.0}),
        tokenizer(pre_tokenizers.Metaspace(split=False), True),
    ),
    "nemo": (model("mistral", head_dim=32).bfloat16(), tokenizer(split_by(TEKKEN), True, TEMPLATE)),
    "qwen2": (model("qwen2", tie_word_embeddings=True), tokenizer(split_by(WORDS % ""), False, TEMPLATE)),
    "qwen3": (model("qwen3", head_dim=32), tokenizer(split_by(WORDS % ""))),
    "lora": (
        adapted(model("llama", tie_word_embeddings=True), "lora", target_modules="all-linear"),
        tokenizer(digits, False, TEMPLATE),
    ),
    "rslora": (
        adapted(
            model("llama"),
            "rslora",
            target_modules=["q_proj", "embed_tokens"],
            modules_to_save=["lm_head"],
            use_rslora=True,
            alpha_pattern={"q_proj": 3},
        ),
        tokenizer(digits),
    ),
    "gpt2": (
        adapted(model("gpt2"), "gpt2", target_modules="all-linear"),
        tokenizer(pre_tokenizers.ByteLevel(False)),
    ),
}
with torch.no_grad():
    print(json.dumps({name: described(name, *parts) for name, parts in models.items()}))
