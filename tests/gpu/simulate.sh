#!/usr/bin/env bash
# Runs one of this folder's scripts on the simulated device.
#
#   simulate.sh BUILD_FOLDER SCRIPT [ARGUMENT...]
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
python=$("$here/../../packaging/setup.sh" conda pytorch)/bin/python
TRAINYARD_BUILD=$(realpath "$1")
export TRAINYARD_BUILD TRAINYARD_CUDA_WORKER=$TRAINYARD_BUILD/tests/simulated-worker SIMULATED_GPU='{}'
export PYTHONPATH=$here/../benchmarks:$here/../workers/training
exec "$python" -B "$here/$2" "${@:3}"
