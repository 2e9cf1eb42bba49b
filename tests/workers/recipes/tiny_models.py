"""Writes tiny models with random weights, as the folders encoder, decoder and convolutional.

tiny_models.py FOLDER
"""

import sys
from pathlib import Path

import timm
import tokenizers
import torch
import transformers

WORDS = "user assistant say ? ! red green blue one two three four five six seven eight the a is very good bad"
CHAT_TEMPLATE = (
    "{% for message in messages %}{{ message.role }} {{ message.content }} [END] {% endfor %}"
    "{{ 'assistant ' if add_generation_prompt else '' }}"
)


def tokenizer():
    words = ["[PAD]", "[UNK]", "[END]", *WORDS.split()]
    splitter = tokenizers.Tokenizer(
        tokenizers.models.WordLevel({word: number for number, word in enumerate(words)}, "[UNK]")
    )
    splitter.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=splitter,
        pad_token="[PAD]",
        unk_token="[UNK]",
        eos_token="[END]",
        chat_template=CHAT_TEMPLATE,
    )


def write_models(folder):
    torch.manual_seed(0)
    words = tokenizer()
    size = {"vocab_size": len(words), "hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2}
    size |= {"num_attention_heads": 2, "max_position_embeddings": 64}
    llama = transformers.LlamaConfig(**size, eos_token_id=2, tie_word_embeddings=True, initializer_range=0.2)
    for name, model in {
        "encoder": transformers.BertModel(transformers.BertConfig(**size)),
        "decoder": transformers.LlamaForCausalLM(llama),
    }.items():
        model.save_pretrained(folder / name)
        words.save_pretrained(folder / name)
    convolutional = timm.create_model("test_resnet")
    timm.models.save_for_hf(convolutional, folder / "convolutional", safe_serialization=True)


if __name__ == "__main__":
    write_models(Path(sys.argv[1]))
