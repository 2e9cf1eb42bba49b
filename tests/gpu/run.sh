#!/usr/bin/env bash
# Tests on a real NVIDIA GPU, in stages of at most eight minutes. It needs CUDA's headers, CMake, g++, and pip's
# PyTorch 2.11 and pyarrow, but no Qt. PYTHON names the interpreter.
#
#   run.sh [STAGE...]   all, if none is named
#
#   first      builds the workers, computes, and trains a small network as the CPU does
#   results    convolutions, modules, half precision, dropout, checkpoints and predictions
#   memory     a graph close to the limit of the memory
#   ranks      NCCL with two ranks, on one card if there is only one
#   recipes    the finetune steps in bfloat16, with DDP and with FSDP; it needs Transformers, timm and PEFT
#   readings   the agent's, against nvidia-smi's
#   small      the speed of the small network, beside eager PyTorch
#   resnet     the speed of ResNet-18, beside torch.compile
#
# `run.sh build` needs no GPU. For a host without a network, first run `run.sh pack` elsewhere, and bring
# build-gpu-headers/ along.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/../.."
python=${PYTHON:-python3}
headers=$PWD/build-gpu-headers
export TRAINYARD_BUILD=$PWD/build-gpu PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=tests/benchmarks:tests/workers/training

pack() {
    mkdir -p "$headers/include"
    cp -rL "$(packaging/setup.sh headers)"/include/{nlohmann,httplib.h} "$headers/include"
    find "$(packaging/setup.sh conda nvml)" -name nvml.h -exec cp -L {} "$headers" ';' -quit
}

build() {
    local libraries generator=()
    [ -d "$headers" ] || pack
    libraries=$("$python" -c 'from importlib.util import find_spec
print(";".join(find_spec(name).submodule_search_locations[0] for name in ("torch", "pyarrow")))')
    ! command -v ninja >/dev/null || generator=(-G Ninja)
    [ -e "$TRAINYARD_BUILD/CMakeCache.txt" ] || cmake -S . -B "$TRAINYARD_BUILD" "${generator[@]}" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 -DTRAINYARD_WORKERS_ONLY=ON \
        -DTRAINYARD_WORKER_PREFIX="$libraries" -DTRAINYARD_HEADER_PREFIX="$headers" \
        -DTRAINYARD_NVML_HEADER="$headers/nvml.h"
    cmake --build "$TRAINYARD_BUILD" --parallel "$(nproc)" --target trainyard-model trainyard-agent
}

# Takes the minutes that it may last, and a script with its arguments.
stage() {
    build
    timeout --kill-after 5 "$1m" "$python" "tests/gpu/$2" "${@:3}"
}

if [ $# -ne 1 ]; then
    [ $# -gt 0 ] || set -- first results memory ranks recipes readings small resnet
    failed=()
    for name; do tests/gpu/run.sh "$name" || failed+=("$name"); done
    [ ${#failed[@]} -eq 0 ] || { echo "Failed: ${failed[*]}"; exit 1; }
    exit
fi
case $1 in
pack | build) "$1" ;;
first) stage 2 results.py First ;;
results) stage 5 results.py OneGpu ;;
memory) stage 3 results.py Memory ;;
ranks) stage 4 results.py SeveralRanks ;;
recipes) PYTHONPATH+=:tests/workers/recipes timeout --kill-after 5 8m "$python" tests/gpu/recipes.py ;;
readings) stage 2 nvml_readings.py "$TRAINYARD_BUILD/bin" ;;
small) stage 3 speed.py small ;;
resnet) stage 7 speed.py resnet ;;
*) echo "There is no stage '$1'." >&2 && exit 2 ;;
esac
