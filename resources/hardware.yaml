# Price and power for each accelerator, behind the cost and per-MW metrics. To use your own, see docs/metrics.md.
#
# Figures: SemiAnalysis AI Cloud TCO Model, as published in packages/constants/src/gpu-keys.ts of InferenceX-app
# (SemiAnalysisAI/InferenceX-app at 0a56e6b). The first price is the cost of ownership for a hyperscaler.
# The power is provisioned: the chip and its share of host and network. The date is when the figures were read.
#
# The order fixes the chart colours of the first ten entries.
source: SemiAnalysis AI Cloud TCO Model via InferenceX (hyperscaler ownership cost unless rented, all-in power)
date: 2026-12-29
hardware:
  b200: {usd_per_gpu_hour: 1.73, rented_usd_per_gpu_hour: 3.70, kw_per_gpu: 1.71}
  h200: {usd_per_gpu_hour: 1.22, rented_usd_per_gpu_hour: 2.90, kw_per_gpu: 1.37}
  mi355x: {usd_per_gpu_hour: 1.50, rented_usd_per_gpu_hour: 2.90, kw_per_gpu: 2.09}
  gb200: {usd_per_gpu_hour: 1.86, rented_usd_per_gpu_hour: 4.00, kw_per_gpu: 1.87}
  gb300: {usd_per_gpu_hour: 2.31, rented_usd_per_gpu_hour: 5.00, kw_per_gpu: 2.12}
  h100: {usd_per_gpu_hour: 1.17, rented_usd_per_gpu_hour: 2.00, kw_per_gpu: 1.37}
  b300: {usd_per_gpu_hour: 2.26, rented_usd_per_gpu_hour: 4.25, kw_per_gpu: 1.90}
  mi325x: {usd_per_gpu_hour: 1.10, rented_usd_per_gpu_hour: 1.60, kw_per_gpu: 1.69}
  mi300x: {usd_per_gpu_hour: 0.95, rented_usd_per_gpu_hour: 1.30, kw_per_gpu: 1.39}
  rtx6000pro: {usd_per_gpu_hour: 0.68, kw_per_gpu: 0.975}
  vr200: {usd_per_gpu_hour: 3.61, kw_per_gpu: 3.3}
  tpuv7: {usd_per_gpu_hour: 1.21, kw_per_gpu: 1.207}
  jalapeno: {usd_per_gpu_hour: 1.27, kw_per_gpu: 1.125}
