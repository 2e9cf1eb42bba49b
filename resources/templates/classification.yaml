version: 1
name: classification
steps:
  load:
    uses: table.read
  split:
    uses: table.split
    inputs: {table: load.table}
  train:
    uses: train.network
    inputs: {train: split.train, validation: split.validation}
  evaluate:
    uses: model.evaluate
    inputs: {model: train.model, table: split.test}
  gate:
    uses: model.gate
    inputs: {evaluation: evaluate.evaluation}
    with:
      beat: classification@champion
  register:
    uses: model.register
    inputs: {model: train.model, evaluation: gate.evaluation}
    with:
      name: classification
      aliases: [champion]
