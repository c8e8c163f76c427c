# vLLM, measured by its own client
# Written from vLLM's source; it has not been run against vLLM.
name: vllm-own-client
model: Qwen/Qwen3-8B
serve: vllm serve {{model}} --port {{port}} --max-model-len 4096
client: >-
  vllm bench serve --base-url {{url}} --model {{model}} --dataset-name random
  --random-input-len {{isl}} --random-output-len {{osl}} --ignore-eos --seed {{seed}}
  --max-concurrency {{conc}} --num-prompts {{requests}}
  --temperature 0 --percentile-metrics ttft,tpot,itl,e2el --metric-percentiles 50,90,99
  --save-result --result-dir {{result_dir}}
workload: {isl: [1024], osl: [256]}
conc: [4, 16, 64]
requests: 8x
