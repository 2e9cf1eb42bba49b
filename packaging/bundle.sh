#!/usr/bin/env bash
# Gives installed programs their own copies of the libraries that they use, with the licences.
#
#   bundle.sh workers PREFIX        libtorch, DuckDB and the rest, for the workers
#   bundle.sh cuda PREFIX           the same, for the CUDA worker
#   bundle.sh system PREFIX QT_ROOT  Qt and the rest, for the other programs; QT_ROOT holds plugins/
set -euo pipefail

kind=$1
programs=$2/lib/trainyard
bundle=$programs/$kind
licences=$2/share/doc/trainyard/licences
workers=("$programs/trainyard-model" "$programs/trainyard-table")

# These belong to the machine's C library, drivers and desktop.
of_the_host='^(ld-linux|lib(c|m|dl|rt|pthread|resolv|util|cuda|nvidia.*)\.so)'
[ "$kind" != system ] || of_the_host+='|^lib(stdc\+\+|gcc_s|E?GL|GLX|GLdispatch|OpenGL)\.so'

copy_licence() {
    local prefix=${2:-${1%/lib/*}} record source package
    if [ -d "$prefix/conda-meta" ]; then
        record=$(grep -lF "\"${1#"$prefix"/}\"" "$prefix"/conda-meta/*.json | head -1)
        source=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$record")
        package=$(basename "$record" .json)
        mkdir -p "$licences/$package"
        # Once conda's cache has been cleaned, only the licence's name is left.
        grep '"license"' "$record" >"$licences/$package/name" || true
        [ ! -d "$source/info/licenses" ] || cp -r "$source/info/licenses/." "$licences/$package"
    elif package=$(dpkg-query -S "*/${1#/usr/}" 2>/dev/null | cut -d: -f1 | head -1) && [ -n "$package" ]; then
        install -Dm644 "/usr/share/doc/$package/copyright" "$licences/$package/copyright"
    fi
}

opened=()
if [ "$kind" != system ]; then
    [ "$kind" = workers ] || workers=("$programs/trainyard-model-cuda")
    if [ "$kind" = workers ]; then
        for brought in py-spy trainyard-micromamba trainyard-uv; do
            workers+=("$programs/$brought")
            origin=$(dirname "$(patchelf --print-rpath "$programs/$brought" | cut -d: -f1)")
            copy_licence "$origin/bin/${brought#trainyard-}" "$origin"
        done
    fi
    owners=("${workers[@]}")
    users=("${workers[@]}")
    beside=$(dirname "$(ldd "${workers[0]}" | sed -n 's/^\tlibtorch_cpu.so => \(.*\) (0x.*/\1/p')")
    while read -r pattern; do
        mapfile -t -O "${#opened[@]}" opened < <(find "$beside" -maxdepth 1 -name "$pattern" -printf '%f\n')
    done < <(grep '^lib' "$(dirname "${BASH_SOURCE[0]}")/opened-libraries.txt")
else
    owners=()
    for program in "$programs"/trainyard*; do
        # The last three are sent to other machines, or into containers, as they are.
        [[ $program =~ -(model|cuda|table|micromamba|uv|agent|container|guard)$ ]] || owners+=("$program")
    done
    users=("${owners[@]}")
    for plugin in platforms/libq{xcb,offscreen} imageformats/libq{svg,jpeg,gif} iconengines/libqsvgicon \
        platforminputcontexts/lib{compose,ibus}platforminputcontextplugin; do
        install -Dm644 "$3/plugins/$plugin.so" "$bundle/plugins/$plugin.so"
        users+=("$3/plugins/$plugin.so")
    done
    printf '[Paths]\nPrefix = system\nPlugins = plugins\n' >"$programs/qt.conf"
fi

mkdir -p "$bundle"
{
    ldd "${users[@]}"
    [ ${#opened[@]} -eq 0 ] || LD_TRACE_LOADED_OBJECTS=1 LD_PRELOAD="${opened[*]}" "${users[0]}"
} | sed -n 's/^\t\([^ ]*\) => \(.*\) (0x.*/\1 \2/p' | sort -uk1,1 | grep -vE "$of_the_host" |
    while read -r name file; do
        file=$(readlink -f "$file")
        rm -f "$bundle/$name"
        install -m644 "$file" "$bundle/$name"
        copy_licence "$file"
        # Which of its names is asked for first depends on the order of loading.
        soname=$(patchelf --print-soname "$file" 2>/dev/null || true)
        [ -z "$soname" ] || [ -e "$bundle/$soname" ] || ln -s "$name" "$bundle/$soname"
        # ldd lists a file once, but OpenBLAS is needed under several names.
        find -L "$(dirname "$file")" -maxdepth 1 -name '*.so.[0-9]' -samefile "$file" ! -name "$name" \
            -exec sh -c 'ln -sf "$1" "$2/${0##*/}"' {} "$name" "$bundle" ';'
    done
# An RPATH, unlike a RUNPATH, also serves the libraries' own needs, and wins over LD_LIBRARY_PATH. On a target,
# the libraries are one folder up.
for program in "${owners[@]}"; do
    patchelf --force-rpath --set-rpath "\$ORIGIN/$kind:\$ORIGIN/../lib" "$program"
done
