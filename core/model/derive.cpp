#include "core/model/derive.h"

#include "core/support/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

void failIfNothingCompleted(Point& point)
{
    if (!point.ok() || point.bucket == Bucket::Correctness) {
        return;
    }
    const auto completed = point.figures[Metric::Completed];
    if (completed == 0) {
        const double failed = point.figures[Metric::Failed].value_or(0);
        point.fail(
            {failed > 0 ? fmt::format("no request completed; {} failed", readable(failed)) : "no request completed"});
        return;
    }
    const bool measuredAnything = std::ranges::any_of(allMetrics(), [&point](const MetricInfo& row) {
        return point.figures[row.metric] > 0 && isMeasurement(row.metric);
    });
    const bool movedNoToken = point.figures[Metric::TotalTputPerGpu] == 0 || point.figures[Metric::TotalTput] == 0;
    if (!completed && (!measuredAnything || movedNoToken)) {
        point.fail({"no request completed: the throughput is zero or missing"});
    }
}

bool repliesInOneToken(const Point& point)
{
    const auto measured = point.figures[Metric::MeanOutputTokens];
    return measured ? *measured <= 1 : point.figures[Metric::Osl] == 1;
}

bool isMeaningless(const MetricInfo& row, double value, const Point& point)
{
    const bool zeroIsReal = row.group == MetricGroup::Throughput || row.group == MetricGroup::Requests ||
                            row.metric == Metric::AcceptanceRate;
    if (value < 0 || (value == 0 && !zeroIsReal) || (!point.ok() && isMeasurement(row.metric))) {
        return true;
    }
    // There is no gap between tokens in a reply of one.
    return repliesInOneToken(point) &&
           (latencyOf(row.metric) == LatencyKind::Tpot || latencyOf(row.metric) == LatencyKind::Itl);
}

/// The origin of a row's formula, with the constant that it used.
Origin formulaOrigin(const MetricInfo& row, const Cited* constant)
{
    static const auto fixedOrigins = [] {
        std::vector<Origin> origins;
        for (const MetricInfo& each : allMetrics()) {
            const std::string operand(each.formula == Formula::None ? "" : info(each.operand).name);
            constexpr std::array spellings{"", "1000 / {}", "{} / gpus", "{} x gpus", "", "", "total_power_w / {}"};
            origins.push_back(Origin::formula(
                fmt::format(fmt::runtime(spellings.at(static_cast<std::size_t>(each.formula))), operand)));
        }
        return origins;
    }();
    if (!constant) {
        return fixedOrigins[static_cast<std::size_t>(row.metric)];
    }
    // Few constants serve very many points.
    thread_local std::map<std::pair<Metric, double>, std::pair<std::string, Origin>> known;
    auto& [citation, origin] = known[{row.metric, constant->value}];
    if (origin.detail.empty() || citation != constant->citation) {
        citation = constant->citation;
        const std::string_view operand = info(row.operand).name;
        origin = Origin::formula(
            row.formula == Formula::Cost
                ? fmt::format("{} USD per GPU-hour x 1e6 / (3600 x {}); {}", constant->value, operand, citation)
                : fmt::format("1000 x {} / {} kW per GPU; {}", operand, constant->value, citation));
    }
    return origin;
}

/// Inline, as GCC returns an optional number slowly.
inline std::optional<double> evaluate(Formula formula, double operand, const Point& point, const Cited* constant)
{
    const auto gpus = point.figures[Metric::Gpus];
    switch (formula) {
    case Formula::Reciprocal:
        return 1000 / operand;
    case Formula::PerGpu:
        return gpus ? std::optional(operand / *gpus) : std::nullopt;
    case Formula::TimesGpus:
        return gpus ? std::optional(operand * *gpus) : std::nullopt;
    case Formula::Cost:
        return constant ? std::optional(constant->value * 1e6 / (3600 * operand)) : std::nullopt;
    case Formula::PerMegawatt:
        return constant ? std::optional(1000 * operand / constant->value) : std::nullopt;
    case Formula::Joules:
        if (const auto watts = point.figures[Metric::TotalPower]) {
            return *watts / operand;
        }
        break;
    case Formula::None:
        break;
    }
    return std::nullopt;
}

void deriveRange(const MetricInfo& row, const Cited* constant, Point& point)
{
    const auto known = point.ranges.find(row.operand);
    if (known == point.ranges.end()) {
        return;
    }
    const auto from = evaluate(row.formula, known->second.low, point, constant);
    const auto to = evaluate(row.formula, known->second.high, point, constant);
    if (from && to && std::isfinite(*from + *to)) {
        point.ranges[row.metric] = {std::min(*from, *to), std::max(*from, *to)};
    }
}

void deriveFromOthers(Point& point)
{
    auto& figures = point.figures;
    const auto total = figures[Metric::TotalTput];
    const auto output = figures[Metric::OutputTput];
    const auto input = figures[Metric::InputTput];
    if (total && output && *total >= *output) {
        figures.offer(Metric::InputTput, *total - *output, Origin::formula("total_tput - output_tput"));
    } else if (input && output) {
        figures.offer(Metric::TotalTput, *input + *output, Origin::formula("input_tput + output_tput"));
    }

    const auto perRole = [&figures](Metric wanted, Metric whole, Metric role) {
        const auto tput = figures[whole];
        const auto gpus = figures[role];
        if (tput && gpus && !figures.has(wanted)) {
            figures.set(wanted, *tput / *gpus,
                        Origin::formula(fmt::format("{} / {}", info(whole).name, info(role).name)));
        }
    };
    perRole(Metric::OutputTputPerDecodeGpu, Metric::OutputTput, Metric::DecodeGpus);
    perRole(Metric::InputTputPerPrefillGpu, Metric::InputTput, Metric::PrefillGpus);
}

/// A served request has a prompt, so an input of 0 was not counted; and a total that equals the output lacks it too.
void discardUncountedInput(Point& point)
{
    using enum Metric;
    auto& figures = point.figures;
    const auto lacksInput = [&figures](Metric total, Metric output) {
        return figures[total] > 0 && figures[total] == figures[output];
    };
    if (point.bucket == Bucket::Direct || (figures[MeanInputTokens] != 0 && figures[InputTput] != 0 &&
                                           figures[InputTputPerGpu] != 0 && !lacksInput(TotalTput, OutputTput))) {
        return;
    }
    for (const auto& [total, output] :
         {std::pair(TotalTput, OutputTput), std::pair(TotalTputPerGpu, OutputTputPerGpu)}) {
        if (nearlyEqual(figures[total].value_or(0), figures[output].value_or(-1), 1e-3)) {
            figures.erase(total);
            point.ranges.erase(total);
        }
    }
    for (const Metric input : {MeanInputTokens, InputTput, InputTputPerGpu, InputTputPerPrefillGpu}) {
        if (figures[input] == 0) {
            figures.erase(input);
        }
    }
}

} // namespace

void discardNonMeasurements(Point& point)
{
    failIfNothingCompleted(point);
    discardUncountedInput(point);
    for (const MetricInfo& row : allMetrics()) {
        if (const auto* fact = point.figures.find(row.metric); fact && isMeaningless(row, fact->value, point)) {
            point.figures.erase(row.metric);
            point.ranges.erase(row.metric);
        }
    }
}

const Cited* constantFor(Metric metric, const Point& point, const HardwareTable& hardware)
{
    const Formula formula = info(metric).formula;
    if (formula != Formula::Cost && formula != Formula::PerMegawatt) {
        return nullptr;
    }
    const std::string& name = point.label(Label::Hardware).text();
    const bool hasItsOwn = point.constants != nullptr && point.constants->name == name;
    const HardwareEntry* entry = hasItsOwn ? point.constants.get() : hardware.find(name);
    if (!entry) {
        return nullptr;
    }
    const auto& constant = formula == Formula::Cost ? entry->usdPerGpuHour : entry->kwPerGpu;
    return constant ? &*constant : nullptr;
}

void deriveMetrics(Point& point, const HardwareTable& hardware)
{
    deriveFromOthers(point);
    for (const MetricInfo& row : allMetrics()) {
        if (row.formula == Formula::None || point.figures.has(row.metric)) {
            continue;
        }
        const auto operand = point.figures[row.operand];
        const Cited* constant = constantFor(row.metric, point, hardware);
        const auto value = operand ? evaluate(row.formula, *operand, point, constant) : std::nullopt;
        if (value && std::isfinite(*value)) {
            point.figures.set(row.metric, *value, formulaOrigin(row, constant));
            deriveRange(row, constant, point);
        }
    }
}

} // namespace sweepscope
