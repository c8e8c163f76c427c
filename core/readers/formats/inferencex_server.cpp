#include "core/readers/formats/inferencex_server.h"

#include "core/model/point_id.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::inferencex {
namespace {

std::string keyWithin(std::string_view path, std::string_view key)
{
    return fmt::format("{}{}{}", path, path.empty() ? "" : ".", key);
}

std::string whyPowerIsUnusable(const json::Value& figures)
{
    if (figures["power_valid"].number() == 0 || figures["power_valid"].boolean() == false) {
        std::vector<std::string> reasons;
        for (const json::Value& reason : figures["power_invalid_reasons"].children) {
            reasons.push_back(shortened(reason.text, 60));
        }
        return "the row marks it as invalid" + (reasons.empty() ? "" : " (" + joinAtMost(reasons, 3) + ")");
    }
    if (figures["power_metric_schema_version"].number() > 2) {
        return "the row's power schema is newer than this Sweepscope reads";
    }
    for (const std::string_view key : {"avg_power_w", "joules_per_output_token", "joules_per_total_token"}) {
        if (figures.has(key) && figures[key].number().value_or(0) <= 0) {
            return fmt::format("{} should be a number above 0, but is '{}'", key, shortened(figures[key].text, 40));
        }
    }
    return {};
}

struct Found {
    double value = 0;
    std::string key;
};

std::optional<Found> firstNumberOf(const json::Value& record, std::initializer_list<std::string> keys)
{
    for (const std::string& key : keys) {
        if (const auto value = record.at(key).number()) {
            return Found{*value, key};
        }
    }
    return std::nullopt;
}

void readCaches(RecordFields& fields, std::string_view path)
{
    auto& figures = fields.point().figures;
    const auto share = [&](const std::string& nested, std::string_view flat) {
        const auto found = firstNumberOf(fields.record(), {nested, keyWithin(path, flat)});
        return found && Range{0, 1}.holds(found->value) ? found : std::nullopt;
    };
    const auto hits = [&share](std::string_view tier) {
        return share(fmt::format("server_metrics.cache.{}_cache_hit_rate", tier),
                     fmt::format("server_{}_cache_hit_rate", tier));
    };
    const auto offer = [&figures](Metric metric, const std::optional<Found>& found) {
        if (found) {
            figures.offer(metric, found->value, Origin::recorded(found->key));
        }
    };
    offer(Metric::BestCacheHitRate,
          share("request_metrics.cache.theoretical_cache_hit_rate", "theoretical_cache_hit_rate"));
    offer(Metric::BestCacheHitRate,
          share("theoretical_infinite_cache_hit_rate", "theoretical_infinite_cache_hit_rate"));
    offer(Metric::KvCacheUsage, share("server_metrics.kv_cache.gpu_usage_pct", "gpu_kv_cache_usage_pct"));
    const auto onGpu = hits("gpu");
    offer(Metric::GpuCacheHitRate, onGpu);
    // The external tier includes the CPU's, so only one of the two is added.
    const auto beyond = hits("external") ? hits("external") : hits("cpu");
    if (onGpu && beyond && onGpu->value + beyond->value <= 1 + 1e-4) {
        figures.offer(Metric::CacheHitRate, std::min(onGpu->value + beyond->value, 1.0),
                      Origin::derived(onGpu->key + " + " + beyond->key));
    }
    offer(Metric::CacheHitRate, hits("overall"));
    offer(Metric::CacheHitRate, beyond ? std::nullopt : onGpu);
}

} // namespace

void readPower(RecordFields& fields, std::string_view path)
{
    const json::Value& figures = path.empty() ? fields.record() : fields.record()[path];
    if (!figures.has("avg_power_w") && !figures.has("power_valid")) {
        return;
    }
    Point& point = fields.point();
    if (std::string fault = whyPowerIsUnusable(figures); !fault.empty()) {
        point.record({.powerFault = std::move(fault)});
        return;
    }
    const auto take = [&](Metric metric, std::string_view key) {
        point.figures.offer(metric, figures[key].number(), Origin::recorded(keyWithin(path, key)));
    };
    // Before schema 2, a disaggregated row charged its output to the decode GPUs alone.
    const bool isByRole = point.topology.prefill && figures["power_metric_schema_version"].number() != 2;
    take(Metric::GpuPower, "avg_power_w");
    take(Metric::TotalPower, "avg_total_gpu_power_w");
    take(Metric::JoulesPerTotalToken, "joules_per_total_token");
    take(Metric::DecodeJoulesPerOutputToken, "decode_joules_per_output_token");
    take(isByRole ? Metric::DecodeJoulesPerOutputToken : Metric::JoulesPerOutputToken, "joules_per_output_token");
}

void readAgenticFigures(RecordFields& fields, std::string_view path)
{
    Point& point = fields.point();
    fixId(point);
    readCaches(fields, path);
    const auto statistic = [&](std::string_view of, std::string_view nested, std::string_view flat) {
        return firstNumberOf(fields.record(), {fmt::format("request_metrics.latency.{}.{}", of, nested),
                                               keyWithin(path, fmt::format("{}_{}", flat, of))});
    };
    for (const auto& [metric, name] :
         {std::pair(Metric::InteractivityE2eP90, "p90"), std::pair(Metric::InteractivityE2eP75, "p75")}) {
        if (const auto found = statistic("e2e_norm_intvty", name, name)) {
            point.figures.set(metric, found->value, Origin::recorded(found->key));
        }
    }
    // It runs to the end of the reply, past tool calls that are not streamed, and the dashboard prefers it.
    for (const std::string_view name : {"mean", "p50", "p90", "p95", "p99"}) {
        if (const auto found = statistic("full_response_itl", name, name == "p50" ? "median" : name);
            found && found->value > 0) {
            point.figures.set(latencyMetric(LatencyKind::Tpot, statisticNamed(name).value_or(Statistic::Mean)),
                              1000 * found->value, Origin::recorded(found->key + " x 1000"));
        }
    }
}

} // namespace sweepscope::inferencex
