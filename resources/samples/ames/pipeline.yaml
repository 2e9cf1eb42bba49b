# What did a house in Ames, Iowa sell for? Picks columns in SQL, trains a regression network on two
# workers, and registers it as ames@champion if it explains enough of the held-out prices.
version: 1
name: ames
params:
  data: ames.csv
  min_r2: 0.85
steps:
  load:
    uses: table.read
    with:
      path: ${{ params.data }}
  check:
    uses: table.validate
    inputs: {table: load.table}
    with:
      not_null: [Sale_Price]
      ranges: {Sale_Price: [1000, null], Year_Built: [1800, 2010]}
  select:
    uses: table.sql
    inputs: {sales: check.table}
    with:
      query: |
        SELECT * EXCLUDE (Mo_Sold, Sale_Type) FROM sales
  split:
    uses: table.split
    inputs: {table: select.table}
    with: {train: 0.7, validation: 0.15, test: 0.15, seed: 1}
  train:
    uses: train.network
    inputs: {train: split.train, validation: split.validation}
    with: {target: Sale_Price, hidden: [64, 32], epochs: 30, batch_size: 64, learning_rate: 0.001, seed: 1}
    compute: {workers: 2}
  evaluate:
    uses: model.evaluate
    inputs: {model: train.model, table: split.test}
  gate:
    uses: model.gate
    inputs: {evaluation: evaluate.evaluation}
    with:
      require:
        - r2 >= ${{ params.min_r2 }}
  register:
    uses: model.register
    inputs: {model: train.model, evaluation: gate.evaluation}
    with: {name: ames, aliases: [champion]}
