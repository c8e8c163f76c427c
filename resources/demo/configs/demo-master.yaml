# An invented sweep. Its 1k/1k block has the bug that Sweepscope exists to find; its 8k/1k block is clean.
lantern-fp4-kestrel-dynamo-vllm:
  image: example/engine:1.4.2
  model: example/Lantern-120B
  model-prefix: lantern
  runner: kestrel
  precision: fp4
  framework: dynamo-vllm
  multinode: true
  disagg: true
  scenarios:
    fixed-seq-len:
    - isl: 1024
      osl: 1024
      search-space:
      - conc-list: [4, 16, 64]
        prefill:
          num-worker: 1
          tp: 4
          additional-settings: ["CONFIG_FILE=recipes/vllm/lantern/1k1k/low-latency.yaml"]
        decode: {num-worker: 1, tp: 8}
      - conc-list: [256, 512]
        prefill:
          num-worker: 1
          tp: 4
          additional-settings: ["CONFIG_FILE=recipes/vllm/lantern/1k1k/balanced.yaml"]
        decode: {num-worker: 1, tp: 16}
      - conc-list: [2048]
        prefill:
          num-worker: 3
          tp: 4
          additional-settings: ["CONFIG_FILE=recipes/vllm/lantern/1k1k/high-throughput.yaml"]
        decode: {num-worker: 1, tp: 16}
    - isl: 8192
      osl: 1024
      search-space:
      - conc-list: [4, 16, 64]
        prefill:
          num-worker: 1
          tp: 4
          additional-settings: ["CONFIG_FILE=recipes/vllm/lantern/8k1k/low-latency.yaml"]
        decode: {num-worker: 1, tp: 8}
      - conc-list: [256, 512]
        prefill:
          num-worker: 1
          tp: 4
          additional-settings: ["CONFIG_FILE=recipes/vllm/lantern/8k1k/balanced.yaml"]
        decode: {num-worker: 1, tp: 16}
      - conc-list: [1024, 2048]
        prefill:
          num-worker: 3
          tp: 4
          additional-settings: ["CONFIG_FILE=recipes/vllm/lantern/8k1k/high-throughput.yaml"]
        decode: {num-worker: 1, tp: 16}
