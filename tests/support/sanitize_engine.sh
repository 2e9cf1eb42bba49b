#!/usr/bin/env bash
# Runs the quick tests of build/ that drive the engine, with an engine that a sanitizer watches in its place.
#
#   sanitize_engine.sh threads [CTEST ARGUMENT...]     TSan
#   sanitize_engine.sh sanitize [CTEST ARGUMENT...]    ASan and UBSan
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/../.."
preset=${1:?threads or sanitize}
shift
folder=$PWD/build-$preset
cmake --preset "$preset" --log-level=WARNING
cmake --build --preset "$preset" --parallel "$(nproc)" --target trainyard-engine

export TSAN_OPTIONS=log_path=$folder/report:suppressions=$PWD/tests/support/threads.supp:report_thread_leaks=0
export ASAN_OPTIONS=log_path=$folder/report UBSAN_OPTIONS=log_path=$folder/report:print_stacktrace=1
status=0
own_user=()
[ "$(id -u)" -eq 0 ] || own_user=(--map-root-user)
# The exchange is seen only inside this mount namespace.
# shellcheck disable=SC2016
unshare --mount "${own_user[@]}" sh -ec 'mount --bind "$0" build/bin/trainyard-engine; exec "$@"' "$folder/bin/trainyard-engine" \
    ctest --preset default --parallel "$(nproc)" --tests-regex '^(scheduler|server|features)/' "$@" || status=$?
tests/support/sanitizer_reports.sh "$folder"
exit $status
