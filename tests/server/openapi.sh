#!/usr/bin/env bash
# Holds docs/openapi.yaml against a running engine.
#
#   openapi.sh BUILD write      writes the file anew from the engine's routes
#   openapi.sh BUILD current    fails unless the file is valid, and what `write` would give
#   openapi.sh BUILD client     generates a client from it, which starts a run and reads its metrics
#   openapi.sh BUILD answers    has schemathesis look for an answer that breaks its schema
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
tools=$("$here/../../packaging/setup.sh" python openapi)/bin
command=(env PATH="$tools:$PATH" "$tools/python" -B "$here/openapi.py" "$(realpath "$1")" "$2")
[ "$2" = answers ] || exec "${command[@]}"

# Made-up requests may name any host, so they get a network with nothing but loopback.
unshare --map-root-user --net true || exit 77
exec unshare --map-root-user --net --pid --fork --mount-proc --kill-child sh -ec 'busybox ip link set lo up; "$@"' - "${command[@]}"
