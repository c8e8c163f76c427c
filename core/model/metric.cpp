#include "core/model/metric.h"

#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace sweepscope {
namespace {

using enum MetricGroup;
using enum Better;
using enum Formula;
using M = Metric;
using T = TokenBasis;

constexpr int statisticsPerLatency = 5;

// clang-format off
constexpr auto table = std::to_array<MetricInfo>({
    {M::Isl, "isl", "Input length", "tokens", Setup, Neither},
    {M::Osl, "osl", "Output length", "tokens", Setup, Neither},
    {M::Concurrency, "concurrency", "Concurrency", "requests", Setup, Higher},
    {M::RequestRate, "request_rate", "Offered rate", "req/s", Setup, Higher},
    {M::Gpus, "gpus", "GPUs", "", Setup, Lower},
    {M::PrefillGpus, "prefill_gpus", "Prefill GPUs", "", Setup, Neither},
    {M::DecodeGpus, "decode_gpus", "Decode GPUs", "", Setup, Neither},

    {M::Completed, "completed", "Completed", "requests", Requests, Higher},
    {M::Failed, "failed", "Failed", "requests", Requests, Lower},
    {M::Duration, "duration_s", "Duration", "s", Requests, Neither},
    {M::MeanInputTokens, "mean_input_tokens", "Mean input", "tokens", Requests, Neither},
    {M::MeanOutputTokens, "mean_output_tokens", "Mean output", "tokens", Requests, Neither},

    {M::Interactivity, "interactivity", "Interactivity", "tok/s/user", Interactivity, Higher, T::Output,
     Reciprocal, M::TpotP50},
    {M::InteractivityMean, "interactivity_mean", "Interactivity at mean TPOT", "tok/s/user", Interactivity, Higher,
     T::Output, Reciprocal, M::TpotMean},
    {M::InteractivityP90, "interactivity_p90", "Interactivity at p90 TPOT", "tok/s/user", Interactivity, Higher,
     T::Output, Reciprocal, M::TpotP90},
    {M::InteractivityP99, "interactivity_p99", "Interactivity at p99 TPOT", "tok/s/user", Interactivity, Higher,
     T::Output, Reciprocal, M::TpotP99},

    {M::TotalTputPerGpu, "total_tput_per_gpu", "Total throughput per GPU", "tok/s", Throughput, Higher, T::Total,
     PerGpu, M::TotalTput},
    {M::OutputTputPerGpu, "output_tput_per_gpu", "Output throughput per GPU", "tok/s", Throughput, Higher, T::Output,
     PerGpu, M::OutputTput},
    {M::InputTputPerGpu, "input_tput_per_gpu", "Input throughput per GPU", "tok/s", Throughput, Higher, T::Input,
     PerGpu, M::InputTput},
    {M::OutputTputPerDecodeGpu, "output_tput_per_decode_gpu", "Output per decode GPU", "tok/s", Throughput, Higher,
     T::Output},
    {M::InputTputPerPrefillGpu, "input_tput_per_prefill_gpu", "Input per prefill GPU", "tok/s", Throughput, Higher,
     T::Input},
    {M::TotalTput, "total_tput", "Total throughput", "tok/s", Throughput, Higher, T::Total,
     TimesGpus, M::TotalTputPerGpu},
    {M::OutputTput, "output_tput", "Output throughput", "tok/s", Throughput, Higher, T::Output,
     TimesGpus, M::OutputTputPerGpu},
    {M::InputTput, "input_tput", "Input throughput", "tok/s", Throughput, Higher, T::Input,
     TimesGpus, M::InputTputPerGpu},
    {M::RequestTput, "request_tput", "Request throughput", "req/s", Throughput, Higher},

    {M::TtftMean, "ttft_mean_ms", "Mean TTFT", "ms", Latency, Lower},
    {M::TtftP50, "ttft_p50_ms", "Median TTFT", "ms", Latency, Lower},
    {M::TtftP90, "ttft_p90_ms", "p90 TTFT", "ms", Latency, Lower},
    {M::TtftP95, "ttft_p95_ms", "p95 TTFT", "ms", Latency, Lower},
    {M::TtftP99, "ttft_p99_ms", "p99 TTFT", "ms", Latency, Lower},
    {M::TpotMean, "tpot_mean_ms", "Mean TPOT", "ms", Latency, Lower},
    {M::TpotP50, "tpot_p50_ms", "Median TPOT", "ms", Latency, Lower},
    {M::TpotP90, "tpot_p90_ms", "p90 TPOT", "ms", Latency, Lower},
    {M::TpotP95, "tpot_p95_ms", "p95 TPOT", "ms", Latency, Lower},
    {M::TpotP99, "tpot_p99_ms", "p99 TPOT", "ms", Latency, Lower},
    {M::ItlMean, "itl_mean_ms", "Mean ITL", "ms", Latency, Lower},
    {M::ItlP50, "itl_p50_ms", "Median ITL", "ms", Latency, Lower},
    {M::ItlP90, "itl_p90_ms", "p90 ITL", "ms", Latency, Lower},
    {M::ItlP95, "itl_p95_ms", "p95 ITL", "ms", Latency, Lower},
    {M::ItlP99, "itl_p99_ms", "p99 ITL", "ms", Latency, Lower},
    {M::E2eMean, "e2e_mean_ms", "Mean end-to-end", "ms", Latency, Lower},
    {M::E2eP50, "e2e_p50_ms", "Median end-to-end", "ms", Latency, Lower},
    {M::E2eP90, "e2e_p90_ms", "p90 end-to-end", "ms", Latency, Lower},
    {M::E2eP95, "e2e_p95_ms", "p95 end-to-end", "ms", Latency, Lower},
    {M::E2eP99, "e2e_p99_ms", "p99 end-to-end", "ms", Latency, Lower},

    {M::CostPerMtok, "cost_per_mtok", "Cost per million tokens", "USD", Efficiency, Lower, T::Total,
     Cost, M::TotalTputPerGpu},
    {M::CostPerMtokOutput, "cost_per_mtok_output", "Cost per million output tokens", "USD", Efficiency, Lower,
     T::Output, Cost, M::OutputTputPerGpu},
    {M::TotalTputPerMw, "total_tput_per_mw", "Total throughput per MW", "tok/s", Efficiency, Higher, T::Total,
     PerMegawatt, M::TotalTputPerGpu},
    {M::OutputTputPerMw, "output_tput_per_mw", "Output throughput per MW", "tok/s", Efficiency, Higher, T::Output,
     PerMegawatt, M::OutputTputPerGpu},

    {M::AcceptanceLength, "acceptance_length", "Acceptance length", "tokens", Speculation, Higher},
    {M::AcceptanceRate, "acceptance_rate", "Acceptance rate", "fraction", Speculation, Higher},
    {M::DraftDepth, "draft_depth", "Draft depth", "tokens", Speculation, Neither},

    {M::BatchSize, "batch_size", "Engine batch size", "sequences", Requests, Higher},
    {M::ActiveSetSize, "active_set_size_max", "Largest active set", "sequences", Requests, Higher},
    {M::DecodeBatchSize, "decode_batch_size_max", "Largest decode batch", "sequences", Requests, Higher},
    {M::Repeats, "repeats", "Repeats summarised", "runs", Requests, Neither},
    {M::PrefillTput, "prefill_tput", "Throughput while prefilling", "tok/s", Throughput, Higher, T::Input},
    {M::DecodeTput, "decode_tput", "Throughput while decoding", "tok/s", Throughput, Higher, T::Output},
    {M::CacheHitRate, "cache_hit_rate", "Prompt cache hit rate", "fraction", Requests, Neither},
    {M::ConcurrencyReached, "concurrency_reached", "Concurrency reached", "requests", Requests, Neither},
    {M::ClientLag, "client_lag_ms", "Client's mean lag", "ms", Requests, Neither},
    {M::ClientWait, "client_wait_ms", "Mean wait in the client", "ms", Requests, Neither},
    {M::ClientCpu, "client_cpu", "Client's use of a core", "fraction", Requests, Neither},
    {M::InteractivityE2eP90, "interactivity_e2e_p90", "E2E-normalised interactivity at p90", "tok/s/user", Interactivity, Higher, T::Output},
    {M::InteractivityE2eP75, "interactivity_e2e_p75", "E2E-normalised interactivity at p75", "tok/s/user", Interactivity, Higher, T::Output},
    {M::GpuCacheHitRate, "gpu_cache_hit_rate", "Cache hit rate on the GPUs", "fraction", Requests, Neither},
    {M::BestCacheHitRate, "theoretical_cache_hit_rate", "Hit rate of an infinite cache", "fraction", Requests, Neither},
    {M::KvCacheUsage, "kv_cache_usage", "KV-cache use", "fraction", Requests, Neither},
    {M::Goodput, "goodput", "Goodput", "req/s", Throughput, Higher},
    {M::SloAttainment, "slo_attainment", "SLO attainment", "fraction", Requests, Higher},
    {M::GpuPower, "gpu_power_w", "Measured power per GPU", "W", Energy, Lower},
    {M::TotalPower, "total_power_w", "Measured power of all GPUs", "W", Energy, Lower, T::None, TimesGpus, M::GpuPower},
    {M::JoulesPerOutputToken, "joules_per_output_token", "Energy per output token", "J", Energy, Lower, T::Output, Joules, M::OutputTput},
    {M::JoulesPerTotalToken, "joules_per_total_token", "Energy per token", "J", Energy, Lower, T::Total, Joules, M::TotalTput},
    {M::DecodeJoulesPerOutputToken, "decode_joules_per_output_token", "Decode GPUs' energy per output token", "J", Energy, Lower, T::Output},
    {M::Accuracy, "accuracy", "Accuracy", "fraction", Accuracy, Higher},

    {M::WrittenTput, "written_tput", "Throughput as written", "", AsWritten, Higher},
    {M::WrittenPrefillSpeed, "written_prefill_speed", "Prefill speed as written", "", AsWritten, Higher},
    {M::WrittenDecodeSpeed, "written_decode_speed", "Decode speed as written", "", AsWritten, Higher},
    {M::WrittenTtft, "written_ttft", "TTFT as written", "", AsWritten, Lower},
    {M::WrittenTpot, "written_tpot", "TPOT as written", "", AsWritten, Lower},
    {M::WrittenLatency, "written_latency", "Latency as written", "", AsWritten, Lower},
    {M::WrittenTtftTail, "written_ttft_tail", "Tail TTFT as written", "", AsWritten, Lower},
    {M::WrittenTpotTail, "written_tpot_tail", "Tail TPOT as written", "", AsWritten, Lower},
    {M::WrittenLatencyTail, "written_latency_tail", "Tail latency as written", "", AsWritten, Lower},
});
// clang-format on

constexpr bool rowsFollowTheEnum()
{
    std::size_t index = 0;
    for (const MetricInfo& row : table) {
        if (static_cast<std::size_t>(row.metric) != index++) {
            return false;
        }
    }
    return index == static_cast<std::size_t>(Metric::Count);
}
static_assert(rowsFollowTheEnum());

} // namespace

std::span<const MetricInfo> allMetrics()
{
    return table;
}

const MetricInfo& info(Metric metric)
{
    return table.at(static_cast<std::size_t>(metric));
}

std::optional<Metric> metricNamed(std::string_view name)
{
    const auto* found = std::ranges::find(table, name, &MetricInfo::name);
    return found == table.end() ? std::nullopt : std::optional(found->metric);
}

std::string_view label(MetricGroup group)
{
    constexpr std::array labels{"Set-up",        "Run",
                                "Interactivity", "Throughput",
                                "Latency",       "Cost and provisioned power",
                                "Speculation",   "Measured power and energy",
                                "Accuracy",      "Unclear columns"};
    return labels.at(static_cast<std::size_t>(group));
}

std::string labelWithUnit(Metric metric)
{
    const MetricInfo& row = info(metric);
    return row.unit.empty() ? std::string(row.label) : fmt::format("{} ({})", row.label, row.unit);
}

std::string nounOf(Metric metric)
{
    const std::string_view text = info(metric).label;
    return isDigit(text[1]) ? std::string(text) : uncapitalised(text);
}

std::string valueWithUnit(Metric metric, double value)
{
    const std::string_view unit = info(metric).unit;
    if (unit == "fraction") {
        return fmt::format("{:.4g}%", 100 * value);
    }
    if (unit == "ms" && value >= 1000) {
        return readable(value / 1000) + " s";
    }
    return unit.empty() ? readable(value) : fmt::format("{} {}", readable(value), unit);
}

std::string meaning(Metric metric)
{
    if (isLoad(metric)) {
        return "the load";
    }
    constexpr std::array directions{"higher is better", "lower is better", "not an axis"};
    constexpr std::array bases{"", ", counts input and output tokens", ", counts output tokens",
                               ", counts input tokens"};
    const MetricInfo& row = info(metric);
    return std::string(directions.at(static_cast<std::size_t>(row.better))) +
           bases.at(static_cast<std::size_t>(row.basis));
}

bool isLoad(Metric metric)
{
    return metric == Metric::Concurrency || metric == Metric::RequestRate || metric == Metric::BatchSize;
}

bool isMeasurement(Metric metric)
{
    return info(metric).group != Setup && info(metric).group != Requests;
}

std::optional<Statistic> statisticNamed(std::string_view name)
{
    using namespace std::string_view_literals;
    // Spelled out, as the compiler then compares whole words; this runs for every key of every record.
    if (name == "mean"sv || name == "avg"sv) {
        return Statistic::Mean;
    }
    if (name == "median"sv || name == "p50"sv) {
        return Statistic::P50;
    }
    if (name == "p90"sv) {
        return Statistic::P90;
    }
    if (name == "p95"sv) {
        return Statistic::P95;
    }
    return name == "p99"sv ? std::optional(Statistic::P99) : std::nullopt;
}

Metric latencyMetric(LatencyKind latency, Statistic statistic)
{
    return static_cast<Metric>(static_cast<int>(Metric::TtftMean) + statisticsPerLatency * static_cast<int>(latency) +
                               static_cast<int>(statistic));
}

std::optional<LatencyKind> latencyOf(Metric metric)
{
    if (info(metric).group != MetricGroup::Latency) {
        return std::nullopt;
    }
    return static_cast<LatencyKind>((static_cast<int>(metric) - static_cast<int>(Metric::TtftMean)) /
                                    statisticsPerLatency);
}

std::optional<double> millisecondsIn(std::string_view unit)
{
    static const std::map<std::string, double> units{
        {"ns", 1e-6},   {"us", 1e-3},     {"µs", 1e-3},       {"μs", 1e-3},        {"usec", 1e-3}, {"ms", 1},
        {"msec", 1},    {"millis", 1},    {"millisecond", 1}, {"milliseconds", 1}, {"s", 1000},    {"sec", 1000},
        {"secs", 1000}, {"second", 1000}, {"seconds", 1000},  {"minutes", 60'000}};
    const auto found = units.find(lowercase(trimmed(unit)));
    return found == units.end() ? std::nullopt : std::optional(found->second);
}

} // namespace sweepscope
