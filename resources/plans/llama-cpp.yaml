# llama.cpp: a draft model against its base
# Run with build 9222 on a CPU. Paths start at this file's folder.
name: llama-draft-vs-base
model: my-model
hardware: cpu
serve: llama-server -m model.gguf --port {{port}} -np 4 -c 8192 --cache-ram 0 --metrics
arms:
  base: {}
  draft: {append: -md draft.gguf --spec-type draft-simple --spec-draft-n-max 4 --spec-draft-p-min 0}
workload: {isl: [128], osl: [64], api: chat}
conc: [1, 2, 4]
requests: 24
warmup: 4
repeats: 3
