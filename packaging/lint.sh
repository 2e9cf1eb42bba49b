#!/usr/bin/env bash
# Runs every linter. clang-tidy needs a finished build, and skips the sources that have passed as they are.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
packaging/setup.sh apt lint
tools=$(packaging/setup.sh python lint)/bin
files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

files '*.cpp' '*.h' | xargs -0 clang-format-19 --dry-run --Werror
# The linker would silently take two types of one name for the same.
repeated() { files "$@" | xargs -0 sed -nE 's/^(struct|class|enum class) (\w+)( final)?( :.*)? \{.*/\2/p' | sort | uniq -d; }
twice=$(repeated 'core/*.h' 'widgets/*.h' ':!core/contract'; repeated 'core/contract/*.h')
if [[ -n $twice ]]; then
    echo "More than one header defines a type of this name: $twice" >&2
    exit 1
fi
translations/update.py --check
files '*.sh' .ci/run | xargs -0 shellcheck
"$tools/ruff" check --quiet .
"$tools/ruff" format --check --quiet .
files '*.py' ':!tests' | xargs -0 "$tools/mypy"
"$tools/python" packaging/tidy.py "$(packaging/setup.sh conda lint)/bin/clang-tidy" build
