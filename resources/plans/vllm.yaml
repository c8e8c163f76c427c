# vLLM: n-gram speculation against its base
# Written from vLLM's source; it has not been run against vLLM.
name: vllm-ngram-vs-base
model: Qwen/Qwen3-8B
hardware: h100
gpus: 1
precision: bf16
serve: vllm serve {{model}} --port {{port}} --max-model-len 4096 --no-enable-prefix-caching
arms:
  base: {}
  ngram:
    append: >-
      --speculative-config '{"method": "ngram", "num_speculative_tokens": 4, "prompt_lookup_max": 4}'
workload: {isl: [1024], osl: [256], api: chat}
conc: [4, 16, 64]
requests: 8x
warmup: 8
repeats: 3
