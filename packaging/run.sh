#!/usr/bin/env bash
# Installs what is missing, builds, and starts Trainyard: with the given arguments, or else on the churn sample.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
"$root/packaging/setup.sh" build programs

trainyard=$root/build/bin/trainyard
sample=$root/resources/samples/churn/pipeline.yaml
if [ $# -gt 0 ]; then
    exec "$trainyard" "$@"
elif [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    exec "$trainyard" "$sample"
fi
echo "trainyard: there is no display, so the churn sample runs in this terminal" >&2
exec "$trainyard" run "$sample"
