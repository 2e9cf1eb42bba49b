#!/usr/bin/env bash
# Builds Trainyard and installs it, so that it needs neither its source nor its build afterwards.
#
#   install.sh [--prefix FOLDER] [GIT_URL]
#
# FOLDER is ~/.local unless given. Without a URL, it installs the checkout that this script is in.
set -euo pipefail

prefix=$HOME/.local
if [ "${1:-}" = --prefix ]; then
    prefix=$(realpath -m "${2:?--prefix needs a folder}")
    shift 2
fi
if [ $# -gt 0 ]; then
    root=$(mktemp -d)
    trap 'rm -rf "$root"' EXIT
    git clone --quiet --depth 1 -- "$1" "$root"
else
    root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
fi

"$root/packaging/setup.sh" build programs
had_cuda=$(find "$prefix/lib/trainyard/trainyard-model-cuda" "$root/build/bin/trainyard-model-cuda" 2>/dev/null || true)
cmake --install "$root/build" --prefix "$prefix" >/dev/null
[ -z "$had_cuda" ] || "$root/packaging/cuda.sh" --prefix "$prefix"
echo "trainyard: installed as $prefix/bin/trainyard" >&2
