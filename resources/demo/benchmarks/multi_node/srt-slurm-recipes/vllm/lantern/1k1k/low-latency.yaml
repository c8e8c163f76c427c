name: lantern-1k1k-low-latency
model: {path: lantern-120b, container: "example/engine:1.4.2", precision: fp4}
resources: {gpus_per_node: 4, prefill_nodes: 1, prefill_workers: 1, decode_nodes: 2, decode_workers: 1}
backend:
  type: vllm
  vllm_config:
    prefill:
      tensor-parallel-size: 4
      numa-bind: true
    decode:
      tensor-parallel-size: 8
      max-num-seqs: 64
benchmark:
  type: sa-bench
  isl: 1024
  osl: 1024
  concurrencies: "4x16x64"
  tokenizer_mode: lantern
  use_chat_template: true
