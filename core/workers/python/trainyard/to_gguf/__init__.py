"""Converts a Transformers or PEFT folder to the GGUF file that llama.cpp serves."""
