#!/bin/bash
set -euo pipefail
cd "$(dirname "$0")"
export PYTHONPATH=$PWD
python train.py --epochs 4
mkdir -p release
mv model.pth release/
