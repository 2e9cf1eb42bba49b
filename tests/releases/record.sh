#!/usr/bin/env bash
# Records what this build stores, as a fixture that every later one must open.
#
#   record.sh NAME
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
fixture=$here/${1:?give the release a name}
mkdir "$fixture"
# A folder of its own, so that the fixture has no path of the checkout.
work=/tmp/trainyard-release
mkdir "$work"
trap 'rm -rf "$work"' EXIT
cp -r "$here/../../build/bin" "$work"
cp "$here/pipeline.yaml" "$work"
head -n 301 "$here/../../resources/samples/churn/churn.csv" | cut -d, -f4,7,19,20 >"$work/churn.csv"
cd "$work"
trainyard() { env -i PATH=/usr/bin:/bin HOME="$work" USER=user bin/trainyard --workspace workspace --json "$@"; }

{
    trainyard run pipeline.yaml
    trainyard runs tag latest kept
    trainyard run pipeline.yaml -p rounds=8
    trainyard models alias trees@1 champion
    trainyard triggers add nightly pipeline.yaml --cron '30 2 * * *' --zone Europe/Berlin --paused
    trainyard targets add box --ssh box.invalid
    trainyard targets drain box
    trainyard tokens add reader --role viewer
    trainyard endpoints deploy churn network@1 --min-replicas 0
} >/dev/null

# What the user can see of it: [{arguments, answer}].
for question in 'runs list' 'runs show latest' 'metrics latest note loss' 'models list' 'models history trees' \
    'models compare trees@2 trees@1' 'lineage trees@2' 'studies list' 'triggers list' 'targets list' 'tokens list' \
    'endpoints list'; do
    read -ra words <<<"$question"
    trainyard "${words[@]}" | python3 -c 'import json, sys; print(json.dumps({"arguments": sys.argv[1:], "answer": json.load(sys.stdin)}))' "${words[@]}"
done >"$fixture/answers.jsonl"
for model in network trees; do
    trainyard predict "$model@1" churn.csv -o "$model.csv" >/dev/null
done
trainyard models export network@1 -o network.tar.gz >/dev/null
trainyard engine stop >/dev/null
rm -f workspace/token workspace/engine.*
tar --create --gzip --owner 0 --group 0 --file "$fixture/stored.tar.gz" workspace pipeline.yaml ./*.csv network.tar.gz
