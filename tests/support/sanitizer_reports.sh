#!/usr/bin/env bash
# Fails if a sanitizer has reported on any process, such as an engine whose end no test sees.
#
#   sanitizer_reports.sh FOLDER
set -euo pipefail

reports=$(find "$1" -maxdepth 1 -name 'report.*' -print -exec cat {} \; -delete)
echo "$reports"
[ -z "$reports" ]
