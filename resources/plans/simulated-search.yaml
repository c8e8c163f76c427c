# Search, simulated: the highest concurrency within a limit
# The engine takes 12 requests at once, and any more wait for their first token.
name: highest-concurrency
serve: sweepscope simulate --port {{port}} --max-num-seqs 12
workload: {isl: [128], osl: [32], api: chat}
search: {conc: [1, 64], slo: {ttft_p90_ms: 100}}
