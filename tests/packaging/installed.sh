#!/usr/bin/env bash
# Makes both packages, and uses each as an ordinary user who can see neither the checkout nor the downloads.
#
#   installed.sh BUILD_FOLDER
set -euo pipefail

if [ "$(id -u)" -ne 0 ] || ! unshare --mount true; then
    echo "Skipped: hiding the checkout and changing the user take root, with mount namespaces."
    exit 77
fi
source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cpack --config "$1/CPackConfig.cmake" -B "$work/packages" >/dev/null
cd "$work"

# Takes the prefix, and the folders to hide.
use() {
    local prefix=$1 home
    shift
    home=$(mktemp -d -p "$work")
    chown nobody "$home"
    # shellcheck disable=SC2016
    unshare --mount bash -ec '
        for folder in "${@:3}"; do mount -t tmpfs hidden "$folder"; done
        cd "$2"
        exec setpriv --reuid nobody --regid nogroup --clear-groups \
            env -i HOME="$2" PATH="$1/bin:/usr/bin:/bin" TRAINYARD_CPUS=2 bash -euo pipefail -s "$1"' \
        hide "$prefix" "$home" "$@" <<'END'
trap 'trainyard engine stop >/dev/null' EXIT
samples=$1/share/trainyard/samples
trainyard run "$samples/churn/pipeline.yaml"
trainyard run "$samples/ames/pipeline.yaml"
trainyard predict churn@champion "$samples/churn/churn.csv" -o scored.csv
[ "$(wc -l <scored.csv)" = "$(wc -l <"$samples/churn/churn.csv")" ]
sed 's/epochs: 30/epochs: 3/' "$samples/churn/pipeline.yaml" >brief.yaml
trainyard run brief.yaml -p min_auc=0 -p data="$samples/churn/churn.csv" >/dev/null
# The window's program draws it.
trainyard models report churn@1 churn@2 -o report.pdf
[ "$(head -c4 report.pdf)" = %PDF ]
source "$1/share/bash-completion/completions/trainyard"
COMP_WORDS=(trainyard runs ca) COMP_CWORD=2
_trainyard trainyard
[ "${COMPREPLY[*]}" = cancel ]
END
}

hidden=("$source" "${XDG_CACHE_HOME:-$HOME/.cache}/trainyard")
dpkg-deb --extract packages/*.deb deb
dpkg-deb --field packages/*.deb Depends | grep libqt6widgets6 >/dev/null
desktop-file-validate deb/usr/share/applications/*.desktop
{ appstreamcli validate --no-net deb/usr/share/metainfo/*.xml || true; } | awk '/^E:/ { print; bad = 1 } END { exit bad }'
[ -z "$(groff -man -ww -z deb/usr/share/man/man1/trainyard.1 2>&1)" ]
grep -F 'trainyard runs logs' deb/usr/share/man/man1/trainyard.1 >/dev/null
ls deb/usr/share/doc/trainyard/licences/libtorch-* >/dev/null
use "$work/deb/usr" "${hidden[@]}"

mkdir "moved, with a space"
tar -xf packages/*.tar.gz --strip-components 1 -C "moved, with a space"
ldd "moved, with a space/lib/trainyard/trainyard-workbench" | grep "libQt6Core.*$work" >/dev/null
use "$work/moved, with a space" "${hidden[@]}" "$(dirname "$(find /usr/lib -name libqoffscreen.so -print -quit)")"
