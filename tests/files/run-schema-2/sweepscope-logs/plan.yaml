name: fixture
dp-rank-roundrobin: 1
arms:
  base: {}
  draft: {append: --num-speculative-tokens 2 --seed 1}
  gone: {serve: "no-such-engine {{port}} --download-dir weights/finch"}
model: finch
workload: {isl: 16, osl: 4}
conc: 2
requests: 4
gate: {prompts: [One two], max-tokens: 4}
