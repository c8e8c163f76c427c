name: lantern-8k1k-balanced
model: {path: lantern-120b, container: "example/engine:1.4.2", precision: fp4}
resources: {gpus_per_node: 4, prefill_nodes: 1, prefill_workers: 1, decode_nodes: 4, decode_workers: 1}
backend:
  type: vllm
  vllm_config:
    prefill:
      tensor-parallel-size: 4
    decode:
      tensor-parallel-size: 16
      max-num-seqs: 512
benchmark:
  type: sa-bench
  isl: 8192
  osl: 1024
  concurrencies: "256x512"
  use_chat_template: false
