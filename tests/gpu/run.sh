#!/usr/bin/env bash
# On a host with an NVIDIA GPU: builds the workers against pip's PyTorch and pyarrow, checks the agent's readings,
# the GPU's results against the CPU's and NCCL, and benchmarks beside PyTorch. It needs CUDA's headers (nvml.h
# among them), CMake and g++.
#
#   run.sh [build]   `build` stops after the build, which needs no GPU
#
# PYTHON names the interpreter. Without a network, TRAINYARD_HEADER_PREFIX must name a copy of the folder that
# `packaging/setup.sh headers` prints elsewhere; only its include/nlohmann/ is needed.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/../.."
python=${PYTHON:-python3}
export TRAINYARD_BUILD=$PWD/build-gpu PYTHONDONTWRITEBYTECODE=1

libraries=$("$python" -c 'from importlib.util import find_spec
print(";".join(find_spec(name).submodule_search_locations[0] for name in ("torch", "pyarrow")))')
headers=$(realpath "${TRAINYARD_HEADER_PREFIX:-$(packaging/setup.sh headers)}")
cmake -S . -B "$TRAINYARD_BUILD" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 \
    -DTRAINYARD_WORKERS_ONLY=ON -DTRAINYARD_WORKER_PREFIX="$libraries" -DTRAINYARD_HEADER_PREFIX="$headers"
cmake --build "$TRAINYARD_BUILD" --parallel "$(nproc)" --target programs
[ "${1:-}" != build ] || exit 0

export PYTHONPATH=tests/benchmarks:tests/models
status=0
"$python" tests/gpu/nvml_readings.py "$TRAINYARD_BUILD/bin" || status=1
"$python" tests/gpu/train_results.py || status=1
"$python" tests/gpu/train_speed.py || status=1
exit $status
