# Simulated: pinning requests to data-parallel ranks
# The built-in balancer favours the first ranks; the second arm goes past it.
name: rank-pinning
serve: sweepscope simulate --port {{port}} --data-parallel-size 8 --max-num-seqs 16
arms:
  base: {}
  pinned: {dp-rank-roundrobin: 8}
workload: {isl: [512], osl: [64], api: chat}
conc: [16, 64, 128]
requests: 6x
