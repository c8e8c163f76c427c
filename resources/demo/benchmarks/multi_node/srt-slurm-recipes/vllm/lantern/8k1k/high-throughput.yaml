name: lantern-8k1k-high-throughput
model: {path: lantern-120b, container: "example/engine:1.4.2", precision: fp4}
resources: {gpus_per_node: 4, prefill_nodes: 3, prefill_workers: 3, decode_nodes: 4, decode_workers: 1}
backend:
  type: vllm
  vllm_config:
    prefill:
      tensor-parallel-size: 4
    decode:
      tensor-parallel-size: 16
      max-num-seqs: 2048
benchmark:
  type: sa-bench
  isl: 8192
  osl: 1024
  concurrencies: "1024x2048"
  use_chat_template: false
