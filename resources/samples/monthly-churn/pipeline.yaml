# Retrains on every month in months/, and makes the model churn@champion only if it beats the present one.
#
#   mkdir months
#   trainyard triggers add monthly-churn pipeline.yaml --folder months --pattern '*.csv'
#   ./deliver.sh 1
version: 1
name: monthly-churn
params:
  months: months
steps:
  load:
    uses: table.read
    with:
      path: ${{ params.months }}
  check:
    uses: table.validate
    inputs: {table: load.table}
    with: {min_rows: 300, not_null: [customer, churn]}
  # By key, a customer stays on one side for good. So the champion is never tested on rows that it learnt from.
  split:
    uses: table.split
    inputs: {table: check.table}
    with: {train: 0.65, validation: 0.15, test: 0.2, key: [customer], seed: 1}
  train:
    uses: train.network
    inputs: {train: split.train, validation: split.validation}
    with: {target: churn, ignore: [customer], hidden: [64, 32], epochs: 30, seed: 1}
  evaluate:
    uses: model.evaluate
    inputs: {model: train.model, table: split.test}
  gate:
    uses: model.gate
    inputs: {evaluation: evaluate.evaluation}
    with: {beat: churn@champion, metric: roc_auc}
  register:
    uses: model.register
    inputs: {model: train.model, evaluation: gate.evaluation}
    with: {name: churn, aliases: [champion]}
