#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. They need no display and no GPU.
# --full adds the slow ones; other arguments go to CTest.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
preset=default
if [ "${1:-}" = --full ]; then
    preset=full
    shift
fi

"$root/packaging/setup.sh" apt build test
"$root/packaging/setup.sh" python test >/dev/null
"$root/packaging/setup.sh" python loggers >/dev/null
"$root/packaging/setup.sh" python openapi >/dev/null
"$root/packaging/setup.sh" conda pytorch >/dev/null
if [ $preset = full ]; then
    "$root/packaging/setup.sh" apt containers
    "$root/packaging/setup.sh" conda horovod >/dev/null
    "$root/packaging/setup.sh" conda tutorials >/dev/null
    "$root/packaging/setup.sh" python mxnet >/dev/null
fi
"$root/packaging/setup.sh" build all
cd "$root"
exec ctest --preset "$preset" --parallel "$(nproc)" "$@"
