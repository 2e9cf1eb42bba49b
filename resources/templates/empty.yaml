version: 1
steps:
