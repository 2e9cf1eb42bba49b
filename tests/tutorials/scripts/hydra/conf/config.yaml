epochs: 3
optimizer:
  lr: 0.1
