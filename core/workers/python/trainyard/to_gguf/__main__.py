"""python -m trainyard.to_gguf MODEL_FOLDER PRECISION FILE"""

import sys
from collections.abc import Iterator
from pathlib import Path

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Precision
from safetensors import SafetensorError

from .architectures import Architecture, architecture_of
from .folders import BadModel, Unsupported, find_folders
from .vocabulary import Vocabulary
from .weights import Array, Weights

# Older files store these constants beside the weights.
_CONSTANTS = (".rotary_emb.inv_freq", ".attn.bias", ".attn.masked_bias")
_EMBEDDING = "token_embd.weight"
_OUTPUT = "output.weight"


def _tensors(architecture: Architecture, weights: Weights) -> Iterator[tuple[str, Array]]:
    known = gguf.get_tensor_name_map(architecture.kind, architecture.layers)
    names = {}
    for name in weights.names():
        if name.endswith(_CONSTANTS):
            continue
        if not (own := known.get_name(name, try_suffixes=(".weight", ".bias"))):
            raise Unsupported(f"the tensor {name}")
        names[own] = name
    # llama.cpp uses the embedding for the output too, but PEFT has changed it only for the input.
    if _OUTPUT not in names and weights.is_adapted(names[_EMBEDDING]):
        raise Unsupported("adapters that change tied embeddings")
    for own, name in names.items():
        yield own, architecture.arrange(name, weights.read(name))
    yield from architecture.extra_tensors()


def _precision_for(name: str, tensor: Array, wanted: Precision) -> Precision:
    if tensor.ndim == 1 or name == "position_embd.weight":
        return Precision.F32
    # These two lose the most by rounding.
    if wanted == Precision.Q4_0 and name in (_EMBEDDING, _OUTPUT):
        wanted = Precision.Q8_0
    block, _ = gguf.GGML_QUANT_SIZES[wanted]
    return wanted if tensor.shape[-1] % block == 0 else Precision.F16


def convert(model: Path, precision: Precision, file: Path) -> None:
    # What can be refused is refused before gigabytes are fetched.
    folders = find_folders(model, with_weights=False)
    architecture = architecture_of(folders.json("config.json"))
    vocabulary = Vocabulary(folders)
    weights = Weights(find_folders(model, with_weights=True))

    print("Converting the model to GGUF.", flush=True)
    # With a temporary file, it holds one tensor in memory at a time.
    writer = gguf.GGUFWriter(file, gguf.MODEL_ARCH_NAMES[architecture.kind], use_temp_file=True)
    writer.add_block_count(architecture.layers)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    architecture.describe(writer)
    for name, tensor in _tensors(architecture, weights):
        if not np.isfinite(tensor).all():
            raise BadModel(f"The model's tensor {name} holds NaN or infinity.")
        if name == _EMBEDDING:
            vocabulary.describe(writer, len(tensor))
        own = _precision_for(name, tensor, precision)
        writer.add_tensor(name, gguf.quantize(np.ascontiguousarray(tensor), own), raw_dtype=own)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def main() -> None:
    model, precision, file = sys.argv[1:]
    try:
        convert(Path(model), Precision[precision.upper()], Path(file))
    except Unsupported as what:
        sys.exit(
            f"Trainyard cannot convert {what}, so register a .gguf file made by llama.cpp's "
            "convert_hf_to_gguf.py, or name a server such as vLLM with --command or --image."
        )
    except (BadModel, OSError) as error:
        sys.exit(str(error))
    except (KeyError, ValueError, SafetensorError) as error:
        sys.exit(f"The model's files are damaged or incomplete ({type(error).__name__}: {error}).")


if __name__ == "__main__":
    main()
