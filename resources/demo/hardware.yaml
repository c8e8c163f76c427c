source: Invented for the demo
hardware:
  kestrel: {usd_per_gpu_hour: 2.40, rented_usd_per_gpu_hour: 4.90, kw_per_gpu: 2.00}
  osprey: {usd_per_gpu_hour: 1.70, rented_usd_per_gpu_hour: 3.60, kw_per_gpu: 1.70}
  heron: {usd_per_gpu_hour: 1.25, rented_usd_per_gpu_hour: 2.70, kw_per_gpu: 1.85}
  wren: {usd_per_gpu_hour: 0.70, rented_usd_per_gpu_hour: 1.60, kw_per_gpu: 0.90}
