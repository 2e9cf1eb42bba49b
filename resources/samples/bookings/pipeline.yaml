# Teaches a small language model to turn a message into a booking in JSON, with LoRA. If it does so better than the
# model that it started from, it becomes bookings@champion and is served through OpenAI's API.
# The first run installs PyTorch (about 6 GB) and llama.cpp, and downloads the model. The messages are synthetic: generate.py made them.
version: 1
name: bookings
params:
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  epochs: 1
steps:
  load:
    uses: table.read
    with: {path: bookings.csv}
  split:
    uses: table.split
    inputs: {table: load.table}
    with: {train: 0.75, validation: 0.1, test: 0.15, seed: 1}
  train:
    uses: finetune.language
    inputs: {train: split.train, validation: split.validation}
    with:
      model: ${{ params.model }}
      prompt: message
      target: booking
      epochs: ${{ params.epochs }}
      learning_rate: 0.001
    compute: {cpus: 2}
  evaluate:
    uses: model.evaluate
    inputs: {model: train.model, table: split.test}
    compute: {cpus: 2}
  gate:
    uses: model.gate
    inputs: {evaluation: evaluate.evaluation}
    with: {beat: base}
  register:
    uses: model.register
    inputs: {model: train.model, evaluation: gate.evaluation}
    with: {name: bookings, aliases: [champion]}
  deploy:
    uses: model.deploy
    inputs: {version: register.version}
    with: {endpoint: bookings}
