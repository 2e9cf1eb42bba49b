# Does a dictionary's definition describe an animal, a food, a place or something else? Fine-tunes a small text
# model from Hugging Face, and registers it as definitions@champion if it is right often enough.
# The first run installs PyTorch (about 6 GB) and downloads the model. The definitions are from WordNet 3.0; see licence.txt.
version: 1
name: definitions
params:
  model: sentence-transformers/all-MiniLM-L6-v2
  epochs: 2
  min_accuracy: 0.8
steps:
  load:
    uses: table.read
    with: {path: definitions.csv}
  split:
    uses: table.split
    inputs: {table: load.table}
    with: {train: 0.7, validation: 0.1, test: 0.2, stratify: kind, seed: 1}
  train:
    uses: finetune.text
    inputs: {train: split.train, validation: split.validation}
    with:
      model: ${{ params.model }}
      text: definition
      target: kind
      epochs: ${{ params.epochs }}
    compute: {cpus: 2}
  evaluate:
    uses: model.evaluate
    inputs: {model: train.model, table: split.test}
  gate:
    uses: model.gate
    inputs: {evaluation: evaluate.evaluation}
    with:
      require:
        - accuracy >= ${{ params.min_accuracy }}
  register:
    uses: model.register
    inputs: {model: train.model, evaluation: gate.evaluation}
    with: {name: definitions, aliases: [champion]}
