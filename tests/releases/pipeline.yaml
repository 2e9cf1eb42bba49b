# What record.sh runs: a little of everything that a workspace stores.
version: 1
name: release
params: {rounds: 4}
steps:
  load: {uses: table.read, with: {path: churn.csv}}
  split: {uses: table.split, inputs: {table: load.table}, with: {stratify: churn, seed: 1}}
  network:
    uses: train.network
    inputs: {train: split.train, validation: split.validation}
    with: {target: churn, hidden: [4], epochs: 2}
    tune: {trials: 2, space: {learning_rate: [0.01, 0.1]}}
  trees:
    uses: train.trees
    inputs: {train: split.train}
    with: {target: churn, rounds: "${{ params.rounds }}", max_depth: 2}
  evaluate: {uses: model.evaluate, inputs: {model: trees.model, table: split.test}}
  gate: {uses: model.gate, inputs: {evaluation: evaluate.evaluation}, with: {require: [accuracy >= 0.5]}}
  keep_network: {uses: model.register, inputs: {model: network.model}, with: {name: network}}
  keep_trees:
    uses: model.register
    inputs: {model: trees.model, evaluation: gate.evaluation}
    with: {name: trees, aliases: [champion]}
  note:
    uses: command
    cache: false
    run: [sh, -c, 'echo noted; for loss in 3 2 1; do echo "{\"loss\": $loss}" >> "$TRAINYARD_METRICS"; done']
  each:
    uses: group
    for_each: [1, 2]
    steps:
      say: {uses: command, if: item == 2, run: [echo, "${{ item }}"]}
