version: 1
name: regression
steps:
  load:
    uses: table.read
  split:
    uses: table.split
    inputs: {table: load.table}
  train:
    uses: train.network
    inputs: {train: split.train, validation: split.validation}
    with:
      task: regression
  evaluate:
    uses: model.evaluate
    inputs: {model: train.model, table: split.test}
  gate:
    uses: model.gate
    inputs: {evaluation: evaluate.evaluation}
    with:
      beat: regression@champion
  register:
    uses: model.register
    inputs: {model: train.model, evaluation: gate.evaluation}
    with:
      name: regression
      aliases: [champion]
