#!/usr/bin/env bash
# Installs what is missing. Progress goes to standard error; a folder that was asked for, to standard output.
#
#   setup.sh apt LIST...   the Debian packages of apt-LIST.txt
#   setup.sh headers       header-only libraries; prints their prefix
#   setup.sh flavour       prints cuda if this machine has a card and a driver for the CUDA worker, or else cpu
#   setup.sh workers       libtorch of that flavour, DuckDB and Parquet; prints their prefix
#   setup.sh conda LIST    a conda environment with conda-LIST.txt; prints its prefix
#   setup.sh python LIST   a virtual environment with pip-LIST.txt; prints its folder
#   setup.sh build TARGET  all that a build needs, then the build
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(dirname "$here")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/trainyard

say() { printf 'trainyard: %s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
entries() { grep -hvE '^\s*(#|$)' "$@"; }

install_apt() {
    local list package missing=() wanted=() as_root=() installed
    if ! command -v dpkg-query >/dev/null; then
        say "this is not a Debian system: install the equivalents of packaging/apt-$1.txt yourself"
        return
    fi
    for list in "$@"; do mapfile -t -O "${#wanted[@]}" wanted < <(entries "$here/apt-$list.txt"); done
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
    for package in "${wanted[@]}"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" -ne 0 ]; then
        command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "installing with apt: ${missing[*]}"
    # Tests that run side by side may each get here, and apt does not wait for its own lock.
    as_root+=(flock /run/lock/trainyard-apt)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

conda_program() {
    local name platform=linux-64 own=$cache/bin/micromamba
    for name in micromamba mamba conda "$own"; do
        command -v "$name" && return
    done
    [ "$(uname -m)" != aarch64 ] || platform=linux-aarch64
    local url=https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform
    say "downloading micromamba from its makers' releases"
    mkdir -p "$cache/bin"
    curl -fsSL --retry 3 -o "$own.part" "$url" ||
        die "could not download $url; put micromamba, mamba or conda on PATH and try again"
    [ "$(curl -fsSL --retry 3 "$url.sha256" | cut -c1-64)" = "$(sha256sum "$own.part" | cut -c1-64)" ] ||
        die "the download of micromamba does not match its published checksum"
    chmod +x "$own.part"
    mv "$own.part" "$own"
    echo "$own"
}

# Fills a folder named after the list's content, so that checkouts with different lists do not disturb each
# other. The marker is written last: an interrupted install starts again.
provide() {
    local list=$1 installer=$2 folder
    shift 2
    folder=$cache/$list-$(entries "$here/$list.txt" | sha256sum | cut -c1-8)
    mkdir -p "$cache"
    exec 9>"$folder.lock"
    flock 9
    if [ ! -e "$folder/.complete" ]; then
        say "installing packaging/$list.txt into $folder"
        rm -rf "$folder"
        "$installer" "$folder" "$here/$list.txt" "$@" >&2
        touch "$folder/.complete"
    fi
    exec 9>&-
    echo "$folder"
}

with_conda() {
    local folder=$1 list=$2 program specs
    shift 2
    program=$(conda_program)
    mapfile -t specs < <(entries "$list")
    MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$cache/mamba} \
        "$program" create --yes --quiet --prefix "$folder" --override-channels -c conda-forge "$@" "${specs[@]}"
}

with_pip() {
    /usr/bin/python3 -m venv "$1"
    "$1/bin/pip" install --quiet --requirement "$2"
}

torch_flavour() {
    if [ -n "${TRAINYARD_TORCH:-}" ]; then
        [[ $TRAINYARD_TORCH =~ ^(cpu|cuda)$ ]] || die "TRAINYARD_TORCH must be cpu or cuda"
        echo "$TRAINYARD_TORCH"
        return
    fi
    local cards capability driver
    # Drivers before 510 cannot be asked for the compute capability, and are too old anyway.
    if ! cards=$(nvidia-smi --query-gpu=compute_cap,driver_version --format=csv,noheader 2>/dev/null); then
        ! command -v nvidia-smi >/dev/null ||
            say "the NVIDIA driver is older than 525 or does not answer, so the built-in steps will use the CPU"
        echo cpu
        return
    fi
    IFS=', ' read -r capability driver < <(sort -rn <<<"$cards")
    if [[ ! $capability =~ ^[0-9]+\. ]] || [ "${capability%%.*}" -lt 5 ] || [ "${driver%%.*}" -lt 525 ]; then
        say "the built-in steps will use the CPU: CUDA 12 needs compute capability 5 and driver 525, and this" \
            "machine has $capability and $driver"
        echo cpu
    else
        echo cuda
    fi
}

build() {
    local headers workers
    install_apt build
    headers=$(provide conda-headers with_conda --no-deps)
    workers=$(provide conda-cpu with_conda)
    cd "$root"
    if [ ! -e build/build.ninja ] || ! grep -qF "=$headers" build/CMakeCache.txt ||
        ! grep -qF "=$workers" build/CMakeCache.txt; then
        say "configuring"
        cmake --preset default --log-level=WARNING \
            -DTRAINYARD_HEADER_PREFIX="$headers" -DTRAINYARD_WORKER_PREFIX="$workers" >&2
    fi
    if [[ $(ninja -C build -n "$1") != *"no work to do"* ]]; then
        say "building; the first time takes several minutes"
        cmake --build --preset default --parallel "$(nproc)" --target "$1" >&2
    fi
    # One that is there has to stay in step with the engine.
    if [ -L build/bin/trainyard-model-cuda ] || [ "$(torch_flavour)" = cuda ]; then
        [ -L build/bin/trainyard-model-cuda ] || say "building the CUDA worker; its libraries take 8 GB"
        "$here/cuda.sh" >/dev/null 2>build/cuda.log || {
            rm -f build/bin/trainyard-model-cuda
            [ "${TRAINYARD_TORCH:-}" != cuda ] || die "the CUDA worker could not be built; see build/cuda.log"
            say "the CUDA worker could not be built, so the built-in steps will use the CPU; see build/cuda.log"
        }
    fi
}

case ${1:-} in
apt) shift; install_apt "$@" ;;
headers) provide conda-headers with_conda --no-deps ;;
flavour) torch_flavour ;;
workers) flavour=$(torch_flavour); provide "conda-$flavour" with_conda ;;
conda) provide "conda-$2" with_conda ;;
python) install_apt test; provide "pip-$2" with_pip ;;
build) build "$2" ;;
*) die "usage: setup.sh apt LIST... | headers | flavour | workers | conda LIST | python LIST | build TARGET" ;;
esac
