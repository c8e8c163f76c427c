# SGLang: pinning requests to data-parallel ranks
# Written from SGLang's source; it has not been run against SGLang.
name: sglang-rank-pinning
model: Qwen/Qwen3-8B
hardware: h100
gpus: 2
precision: bf16
serve: >-
  python3 -m sglang.launch_server --model-path {{model}} --port {{port}}
  --dp-size 2 --context-length 4096 --enable-metrics
arms:
  base: {}
  pinned: {dp-rank-roundrobin: 2}
workload: {isl: [1024], osl: [256], api: chat}
conc: [8, 32, 128]
requests: 8x
warmup: 8
repeats: 3
