# Simulated: speculation against its base
# The built-in engine needs no GPU and no model. Its figures are invented.
name: draft-vs-base
serve: sweepscope simulate --port {{port}}
arms:
  base: {}
  draft: {append: --num-speculative-tokens 3}
workload: {isl: [128], osl: [32], api: chat}
conc: [4, 8, 16, 32, 64]
requests: 6x
warmup: 2
repeats: 1
