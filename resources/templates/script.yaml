version: 1
name: script
steps:
  data:
    uses: file
  count:
    uses: command
    inputs: {data: data.file}
    outputs: {lines: value}
    run: [sh, -c, 'wc -l < "$0" > "$1"', "${{ inputs.data }}", "${{ outputs.lines }}"]
