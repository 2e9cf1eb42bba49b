"""The finetune steps. The modules `hub`, `chat` and `pixels` also serve the runtime of their models."""

import os

# The libraries read these when they are imported. Kernels from the hub would be remote code.
os.environ.update(USE_HUB_KERNELS="NO", HF_HUB_DISABLE_TELEMETRY="1")
# By default idle threads spin so long that a step runs several times slower beside other work.
os.environ.setdefault("GOMP_SPINCOUNT", "3000")
os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
os.environ.setdefault("TORCH_CPP_LOG_LEVEL", "ERROR")
os.environ.setdefault("HF_HUB_VERBOSITY", "error")
os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
