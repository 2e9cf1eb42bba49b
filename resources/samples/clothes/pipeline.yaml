# Which kind of clothing does a photograph show? Fine-tunes timm's ResNet-18 on a few images, and registers it as
# clothes@champion if it is right often enough.
# The first run installs PyTorch (about 6 GB) and downloads the model. The images are from Fashion-MNIST; see licence.txt.
version: 1
name: clothes
params:
  model: timm/resnet18.a1_in1k
  epochs: 4
  min_accuracy: 0.75
steps:
  load:
    uses: images.read
    with:
      path: images.gz
      labels: labels.gz
      classes: [top, trouser, pullover, dress, coat, sandal, shirt, sneaker, bag, boot]
  split:
    uses: table.split
    inputs: {table: load.table}
    with: {train: 0.7, validation: 0.1, test: 0.2, stratify: label, seed: 1}
  train:
    uses: finetune.images
    inputs: {train: split.train, validation: split.validation}
    with:
      model: ${{ params.model }}
      epochs: ${{ params.epochs }}
      # The model's own 224 pixels would take twelve times the arithmetic.
      size: 64
      flip: true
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
    with: {name: clothes, aliases: [champion]}
