# Which kind of clothing does a photograph show? Trains two convolutions on two workers, and registers them as
# fashion@champion if they reach the accuracy that Fashion-MNIST's authors publish for such a network.
# The images come from `apt install dataset-fashion-mnist`.
version: 1
name: fashion
params:
  data: /usr/share/datasets/fashion-mnist
  epochs: 8
  min_accuracy: 0.916
steps:
  load:
    uses: images.read
    with:
      path: ${{ params.data }}/train-images-idx3-ubyte.gz
      labels: ${{ params.data }}/train-labels-idx1-ubyte.gz
      classes: [top, trouser, pullover, dress, coat, sandal, shirt, sneaker, bag, boot]
  held_out:
    uses: images.read
    with:
      path: ${{ params.data }}/t10k-images-idx3-ubyte.gz
      labels: ${{ params.data }}/t10k-labels-idx1-ubyte.gz
      classes: [top, trouser, pullover, dress, coat, sandal, shirt, sneaker, bag, boot]
  split:
    uses: table.split
    inputs: {table: load.table}
    with: {train: 0.95, validation: 0.05, stratify: label, seed: 1}
  train:
    uses: train.images
    inputs: {train: split.train, validation: split.validation}
    with:
      layers:
        - conv 32
        - batch_norm
        - relu
        - max_pool
        - conv 64
        - batch_norm
        - relu
        - max_pool
        - dense 256
        - relu
        - dropout 0.4
      epochs: ${{ params.epochs }}
      batch_size: 128
      learning_rate: 0.001
      schedule: cosine
      warmup_steps: 200
      seed: 1
    compute: {workers: 2}
  evaluate:
    uses: model.evaluate
    inputs: {model: train.model, table: held_out.table}
  gate:
    uses: model.gate
    inputs: {evaluation: evaluate.evaluation}
    with:
      require:
        - accuracy >= ${{ params.min_accuracy }}
  register:
    uses: model.register
    inputs: {model: train.model, evaluation: gate.evaluation}
    with: {name: fashion, aliases: [champion]}
