# Which telecom customers will leave? Trains a network on two workers, and registers it as churn@champion
# if it ranks the held-out customers well enough.
version: 1
name: churn
params:
  data: churn.csv
  min_auc: 0.87
steps:
  load:
    uses: table.read
    with:
      path: ${{ params.data }}
  check:
    uses: table.validate
    inputs: {table: load.table}
    with: {min_rows: 1000, not_null: [churn]}
  split:
    uses: table.split
    inputs: {table: check.table}
    with: {train: 0.7, validation: 0.15, test: 0.15, stratify: churn, seed: 1}
  train:
    uses: train.network
    inputs: {train: split.train, validation: split.validation}
    with: {target: churn, hidden: [64, 32], epochs: 30, batch_size: 64, learning_rate: 0.001, seed: 1}
    compute: {workers: 2}
  evaluate:
    uses: model.evaluate
    inputs: {model: train.model, table: split.test}
  gate:
    uses: model.gate
    inputs: {evaluation: evaluate.evaluation}
    with:
      require:
        - roc_auc >= ${{ params.min_auc }}
  register:
    uses: model.register
    inputs: {model: train.model, evaluation: gate.evaluation}
    with: {name: churn, aliases: [champion]}
