#!/usr/bin/env bash
# Builds the CUDA worker, with which the built-in steps use GPUs. This machine needs no GPU: a laptop sends the
# worker to its targets.
#
#   cuda.sh                   for the programs in build/
#   cuda.sh --prefix FOLDER   into the installation there
#   cuda.sh --package         as trainyard-cuda, a .deb and an archive in build/packages
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
[[ ${1:-} =~ ^(|--prefix|--package)$ ]] || { sed -n '2,7s/^# \?//p' "$0" >&2; exit 2; }
[ "${1:-}" != --prefix ] || prefix=$(realpath -m "${2:?--prefix needs a folder}")
cd "$root"

packaging/setup.sh apt build
cmake --preset workers -B build-cuda --log-level=WARNING -DTRAINYARD_HEADER_PREFIX="$(packaging/setup.sh headers)" \
    -DTRAINYARD_WORKER_PREFIX="$(packaging/setup.sh conda cuda)" >&2
cmake --build build-cuda --parallel "$(nproc)" --target trainyard-model >&2

place() {
    rm -rf "$1/lib/trainyard/cuda"
    install -D build-cuda/bin/trainyard-model "$1/lib/trainyard/trainyard-model-cuda"
    packaging/bundle.sh cuda "$1"
}

case ${1:-} in
--prefix)
    [ -e "$prefix/lib/trainyard/trainyard" ] || { echo "trainyard: it is not installed in $prefix" >&2; exit 1; }
    place "$prefix"
    ;;
--package)
    version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build-cuda/CMakeCache.txt)
    tree=$(mktemp -d -p build-cuda)
    trap 'rm -rf "$tree"' EXIT
    chmod 755 "$tree"
    place "$tree/usr"
    # Two packages cannot own one file.
    mv "$tree/usr/share/doc/trainyard" "$tree/usr/share/doc/trainyard-cuda"
    mkdir -p "$tree/DEBIAN" build/packages
    cat >"$tree/DEBIAN/control" <<END
Package: trainyard-cuda
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: Trainyard maintainers
Section: science
Depends: trainyard (= $version)
Description: CUDA worker for Trainyard's built-in steps
 Trains, evaluates and serves on NVIDIA GPUs, on this machine or on a target.
END
    dpkg-deb --root-owner-group -Zzstd --build "$tree" build/packages >&2
    name=trainyard-$version-linux-$(uname -m)
    tar -C "$tree" --transform "s,^usr,$name,S" -czf "build/packages/${name/trainyard/trainyard-cuda}.tar.gz" usr
    ;;
*)
    mkdir -p build/bin
    ln -sfn ../../build-cuda/bin/trainyard-model build/bin/trainyard-model-cuda
    ;;
esac
