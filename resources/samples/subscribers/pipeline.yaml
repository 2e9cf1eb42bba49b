# Joins and cleans two tables, finds the best model in 20 seconds, and registers it if it is good enough.
version: 1
name: subscribers
steps:
  customers:
    uses: table.read
    with: {path: customers.csv}
  usage:
    uses: table.read
    with: {path: usage.csv}
  join:
    uses: table.join
    inputs: {left: customers.table, right: usage.table}
    with: {ignore_case: true}
  filter:
    uses: table.filter
    inputs: {table: join.table}
    with: {where: day_minutes IS NOT NULL, drop_duplicates: true}
  derive:
    uses: table.derive
    inputs: {table: filter.table}
    with:
      columns:
        bill: 0.17 * day_minutes + 0.085 * evening_minutes + 0.045 * night_minutes
  train:
    uses: train.auto
    inputs: {train: derive.table}
    with: {target: churn, time_limit: 20s, folds: 5}
  gate:
    uses: model.gate
    inputs: {evaluation: train.evaluation}
    with: {require: [roc_auc >= 0.85]}
  register:
    uses: model.register
    inputs: {model: train.model, evaluation: gate.evaluation}
    with: {name: subscribers, aliases: [champion]}
