#include "core/readers/tables/row_values.h"

#include "core/model/canonical_names.h"
#include "core/readers/formats/bench_serving_common.h"
#include "core/readers/formats/llama_common.h"
#include "core/readers/path_hints.h"
#include "core/readers/tables/cell.h"
#include "core/readers/tables/surroundings.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

std::optional<double> scaleOfCountOrRate(std::string unit, Metric metric)
{
    const bool isLength = metric == Metric::Isl || metric == Metric::Osl;
    double scale = 1;
    if (unit.starts_with('k')) {
        scale = isLength ? 1024 : 1000;
        unit.erase(0, 1);
    }
    const bool isOfRequests =
        metric == Metric::RequestRate || metric == Metric::RequestTput || metric == Metric::Goodput;
    const bool fits =
        isOfRequests
            ? isOneOf(unit, {"req/s", "reqs/s", "requests/s", "req/sec", "requests/sec", "request/s", "rps", "qps"})
            : isOneOf(replaced(replaced(replaced(unit, "/user", ""), "/gpu", ""), "/sec", "/s"),
                      {"tok/s", "toks/s", "token/s", "tokens/s", "t/s", "tps"}) &&
                  isMeasurement(metric);
    return unit.empty() || fits || (isLength && unit.starts_with("tok")) ? std::optional(scale) : std::nullopt;
}

/// What a number with this unit is multiplied by; nothing if the unit is not one of the metric's.
std::optional<double> scaleOf(std::string_view written, Metric metric, const Heading& heading)
{
    std::string unit = replaced(replaced(replaced(lowercase(written), " per ", "/"), "/second", "/s"), " ", "");
    if (latencyOf(metric) || metric == Metric::Duration) {
        unit = unit.substr(0, unit.find("/tok"));
        const auto milliseconds =
            unit.empty() ? heading.milliseconds : millisecondsIn(unit == "min" ? "minutes" : unit);
        return milliseconds && metric == Metric::Duration ? *milliseconds / 1000 : milliseconds;
    }
    if (info(metric).unit == "fraction") {
        return unit == "%" || heading.isPercentage ? 0.01 : 1;
    }
    if (info(metric).group == MetricGroup::Energy) {
        return unit.empty() || unit == lowercase(info(metric).unit) ? std::optional(1.0) : std::nullopt;
    }
    return scaleOfCountOrRate(std::move(unit), metric);
}

class RowReading {
public:
    explicit RowReading(const GridRow& row) : m_row(row) {}

    Outcome<void> read(const Column& column)
    {
        const std::string_view cell = m_row.cell(column.index);
        const Origin origin = Origin::recorded(column.name);
        if (column.heading.is(Label::Date) && !isBlank(cell)) {
            const auto day = dayIn(cell, column.heading.dateOrder);
            if (!day) {
                return failure(fmt::format("{} should be a date such as 2026-01-31, but is '{}'", column.name,
                                           shortened(cell, 40)));
            }
            m_point.offerLabel(Label::Date, dateOfDay(*day), origin);
        } else if (const auto* label = std::get_if<Label>(&column.heading.content)) {
            // "none" is a way of speculating and offloading.
            readLabel(*label, lowercase(cell) != "none" && isBlank(cell) ? "" : cell, origin);
        } else if (isBlank(cell)) {
            return {};
        } else if (column.heading.is(Metric::Accuracy)) {
            readScore(column, cell);
        } else if (const auto* metric = std::get_if<Metric>(&column.heading.content)) {
            return readFigure(*metric, column, cell);
        } else if (column.heading.is(Aspect::TestSpeed)) {
            return readFigure(Metric::TotalTput, column, cell);
        } else if (column.keptAs) {
            readAsWritten(*column.keptAs, column, cell);
        } else {
            readAspect(std::get<Aspect>(column.heading.content), column, cell);
        }
        return {};
    }

    RowContents finish()
    {
        finishTest();
        const bool measured = std::ranges::any_of(allMetrics(), [this](const MetricInfo& row) {
            return isMeasurement(row.metric) && m_point.figures.has(row.metric);
        });
        const bool hasSpeed = !m_point.ok() || measured || m_point.figures[Metric::Completed] == 0 ||
                              m_point.bucket == Bucket::Correctness;
        auto& figures = m_point.figures;
        const auto completed = figures[Metric::Completed];
        if (completed && m_requested && *m_requested >= *completed) {
            figures.offer(Metric::Failed, *m_requested - *completed, Origin::derived("the requests sent - completed"));
        }
        for (const auto& [metric, total] : m_totals) {
            if (completed && *completed >= 1) {
                figures.offer(metric, total / *completed, Origin::derived("total tokens / completed"));
            }
        }
        keepPerRoleFiguresApart();
        if (figures.has(Metric::BatchSize) && m_point.bucket == Bucket::Serving) {
            m_point.bucket = Bucket::Direct;
        }
        if (!m_point.ok() && !m_reason.empty()) {
            m_point.reason = {{}, m_reason};
        }
        m_point.setTopology({{}, m_engine}, Origin::recorded("the parallelism columns"));
        m_point.offerLabel(Label::Arm, join(m_arm, " "), Origin::recorded("the row's name"));
        m_point.variant = Symbol(m_variant);
        return {std::move(m_point), hasSpeed, std::move(m_evals), std::move(m_scoreFault)};
    }

private:
    /// Only cells that state their unit alike are compared, so the origin has it.
    void readAsWritten(Metric metric, const Column& column, std::string_view cell)
    {
        const auto quantity = quantityIn(cell);
        if (!quantity && tellsOfFailure(cell)) {
            m_point.fail({{}, shortened(cell, 200)});
        }
        const auto value =
            quantity ? valueOf(quantity->digits, markShownBy(quantity->digits).value_or(column.mark)) : std::nullopt;
        if (!quantity || !value || quantity->remark.starts_with('/') || isOneOf(quantity->unit, {"%", "x"})) {
            return;
        }
        const auto milliseconds = millisecondsIn(quantity->unit);
        const bool isInThousands = lowercase(quantity->unit).starts_with('k');
        m_point.figures.set(metric, *value * milliseconds.value_or(isInThousands ? 1000 : 1),
                            Origin::recorded(milliseconds ? column.name + ", in ms" : column.name));
    }

    void finishTest()
    {
        auto& figures = m_point.figures;
        if (const auto speed = figures[Metric::TotalTput]; m_test && speed) {
            llama::setSpeed(m_point, *m_test, *speed, "t/s");
        } else if (m_test) {
            m_point.offerLabel(Label::Scenario, m_test->name(), Origin::recorded("the test"));
        }
    }

    void readScore(const Column& column, std::string_view cell)
    {
        const auto quantity = quantityIn(cell);
        const double scale = column.heading.isPercentage || contains(cell, "%") ? 0.01 : 1;
        const auto value = quantity ? valueOf(quantity->digits, column.mark) : std::nullopt;
        if (!quantity || !value || !Range{0, 1}.holds(*value * scale) || !isOneOf(quantity->unit, {"", "%"})) {
            m_scoreFault =
                fmt::format("{} should be a fraction or a percentage, but is '{}'", column.name, shortened(cell, 40));
            return;
        }
        const AccuracyHeading& heading = column.heading.accuracy;
        Score score{Symbol(heading.metric), *value * scale};
        const std::string remark = replaced(quantity->remark, "+/-", "±");
        if (const auto error = remark.starts_with("±")
                                   ? leadingNumber(trimmed(replaced(replaced(remark, "±", ""), "%", "")), column.mark)
                                   : std::nullopt) {
            score.error = *error * scale;
        }
        const auto known = std::ranges::find(m_evals, Symbol(heading.task), &Eval::task);
        Eval& eval = known == m_evals.end() ? m_evals.emplace_back(Eval{Symbol(heading.task)}) : *known;
        eval.scores.push_back(score);
        // "96.6% (1274/1319)"
        if (const auto counts = split(remark, "(/) ");
            counts.size() == 2 && contains(remark, "/") && remark.starts_with('(')) {
            eval.samples = asCount(parseNumber(counts.back()));
        }
        eval.subject.offerSetting(eval_conditions::shots, heading.shots);
    }

    /// InferenceX divides a disaggregated run's output by its decode GPUs and its input by its prefill GPUs.
    void keepPerRoleFiguresApart()
    {
        using enum Metric;
        auto& figures = m_point.figures;
        const auto total = figures[TotalTputPerGpu];
        const bool exceedsTheTotal =
            total && figures[OutputTputPerGpu].value_or(0) + figures[InputTputPerGpu].value_or(0) > 1.02 * *total;
        for (const auto& [overAll, overRole] : {std::pair(OutputTputPerGpu, OutputTputPerDecodeGpu),
                                                std::pair(InputTputPerGpu, InputTputPerPrefillGpu)}) {
            if (const auto* fact = figures.find(overAll); fact != nullptr && exceedsTheTotal) {
                figures.offer(overRole, fact->value, fact->origin);
                figures.erase(overAll);
            }
        }
    }

    void readLabel(Label label, std::string_view cell, Origin origin)
    {
        switch (label) {
        case Label::Model:
            bench_serving::setModel(m_point, cell, origin.detail.text());
            break;
        case Label::Arm:
            readSeries(cell, origin);
            break;
        case Label::Framework:
            m_point.offerLabel(label, canonical::framework(cell), origin);
            break;
        case Label::Precision:
            m_point.offerLabel(label, canonical::precision(cell), origin);
            break;

        default:
            m_point.offerLabel(label, label == Label::Spec ? lowercase(cell) : std::string(cell), origin);
        }
    }

    void readSeries(std::string_view cell, Origin origin)
    {
        if (const std::string_view first = cell.substr(0, cell.find(' ')); canonical::isEngine(first)) {
            m_point.offerLabel(Label::Framework, canonical::framework(first), origin);
            cell = trimmed(cell.substr(first.size()));
        }
        if (const auto lengths = cell.empty() ? std::nullopt : lengthsIn(cell)) {
            m_point.figures.offer(Metric::Isl, lengths->input, Origin::nearbyText());
            m_point.figures.offer(Metric::Osl, lengths->output, Origin::nearbyText());
        }
        m_point.figures.offer(Metric::Concurrency, cell.empty() ? std::nullopt : concurrencyIn(cell),
                              Origin::nearbyText());
        std::string name = cell.empty() ? "" : curveName(cell);
        // A load or a length that was cut from the name, and not read, still tells runs apart.
        if (name.size() != cell.size() && !lengthsIn(cell) && !concurrencyIn(cell)) {
            const std::string uncut = withoutRunNumber(cell);
            std::ranges::copy_if(uncut == name ? "" : uncut, std::back_inserter(m_variant), isDigit);
        }
        if (!name.empty()) {
            addOnce(m_arm, std::move(name));
        }
    }

    Outcome<void> readFigure(Metric metric, const Column& column, std::string_view cell)
    {
        const auto quantity = quantityIn(cell);
        if (!quantity && tellsOfFailure(cell)) {
            m_point.fail({{}, shortened(cell, 200)});
            return {};
        }
        const auto value =
            quantity ? valueOf(quantity->digits, markShownBy(quantity->digits).value_or(column.mark)) : std::nullopt;
        if (!quantity || !value ||
            (quantity->remark.starts_with('/') && metric != Metric::Completed && metric != Metric::Failed)) {
            return failure(notANumber(column.name, cell));
        }
        const auto scale = scaleOf(quantity->unit, metric, column.heading);
        if (!scale || !std::isfinite(*value * *scale)) {
            return failure(fmt::format("{} cannot be in the unit of '{}'", column.name, shortened(cell, 40)));
        }
        if (metric == Metric::Completed && quantity->remark.starts_with('/')) {
            m_requested = plainNumber(quantity->remark.substr(1), column.mark);
        }
        if (metric == Metric::AcceptanceRate && *value * *scale > 1) {
            return failure(fmt::format("{} is a share, and cannot be {}", column.name, shortened(cell, 40)));
        }
        m_point.bucket = column.heading.isDirect ? Bucket::Direct : m_point.bucket;
        store(metric, *value, *scale, column, cell);
        return {};
    }

    void store(Metric metric, double value, double scale, const Column& column, std::string_view cell)
    {
        const Origin* known = m_point.figures.has(metric) ? &m_point.figures.find(metric)->origin : nullptr;
        // A concurrency with a fraction is a measured mean, not the client's cap.
        if ((known != nullptr && !known->isInferred()) || (metric == Metric::Concurrency && !asCount(value))) {
            return;
        }
        m_point.figures.set(metric, value * scale,
                            Origin::recorded(scale == 1 ? column.name : fmt::format("{} x {}", column.name, scale)));
        if (const auto range = rangeIn(cell, column.mark)) {
            m_point.ranges[metric] = {range->low * scale, range->high * scale};
        }
    }

    /// As a folder, it keeps the sides' series apart and leaves their arms to pair.
    void readSide(std::string_view cell, Origin origin)
    {
        if (!isOneOf(cell, {"base", "candidate"})) {
            readSeries(cell, origin);
            return;
        }
        const std::string& folder = m_point.label(Label::Folder).text();
        m_point.labels.set(Label::Folder, Symbol(fmt::format("{}{}{}", cell, folder.empty() ? "" : " · ", folder)),
                           origin);
        m_point.caption = Symbol(cell);
    }

    void readDevice(std::string_view cell, Origin origin)
    {
        if (const auto count = asCount(parseNumber(cell))) {
            m_point.figures.set(Metric::Gpus, *count, origin);
            return;
        }
        const canonical::Device device = canonical::deviceIn(cell);
        m_point.offerLabel(Label::Hardware, device.hardware, origin);
        m_point.figures.offer(Metric::Gpus, device.count,
                              {Origin::Kind::NearbyText, Symbol("from the count beside the accelerator's name")});
        if (!device.rest.empty()) {
            addOnce(m_arm, device.rest);
        }
    }

    void readWorkload(std::string_view cell, Origin origin)
    {
        auto lengths = lengthsIn(cell);
        lengths = lengths ? lengths : lengthsIn("isl/osl " + replaced(replaced(cell, "x", "/"), ":", "/"));
        if (lengths) {
            m_point.figures.offer(Metric::Isl, lengths->input, origin);
            m_point.figures.offer(Metric::Osl, lengths->output, origin);
        } else {
            m_point.offerLabel(Label::Scenario, curveName(cell), origin);
        }
        m_point.figures.offer(Metric::Concurrency, concurrencyIn(cell), Origin::nearbyText());
        m_point.addFieldTag(origin.detail.text(), cell);
    }

    /// Rows that differ in a column that is not read are no repeats, unless it is plainly one more measurement.
    void readTag(const Column& column, std::string_view cell)
    {
        const std::string key = tagKeyOf(column.name);
        const auto quantity = quantityIn(cell);
        const auto number = quantity ? valueOf(quantity->digits, column.mark) : std::nullopt;
        if (isOneOf(key, {"file", "filename", "file_name", "source_file", "path"})) {
            m_point.addTag(tag_keys::fileName, lastComponents(folderOf(cell), 2) + "/" + std::string(stemOf(cell)),
                           Tag::Kind::Name);
        } else if (!number || column.isAmongTheSetUp || (quantity->unit.empty() && mayBeASetting(key, *number))) {
            const auto plain = plainNumber(cell, column.mark);
            m_point.addFieldTag(key, plain ? exact(*plain) : std::string(cell));
        }
    }

    void readAspect(Aspect aspect, const Column& column, std::string_view cell)
    {
        static const std::map<Aspect, std::optional<int> Role::*> sizes{
            {Aspect::Tp, &Role::tp}, {Aspect::Ep, &Role::ep}, {Aspect::Pp, &Role::pp}, {Aspect::Dp, &Role::dp}};
        const Origin origin = Origin::recorded(column.name);
        const auto number = plainNumber(cell, column.mark);
        switch (aspect) {
        case Aspect::Ignored:
            if (column.heading.mayTellRunsApart) {
                readTag(column, cell);
            }
            return;
        case Aspect::Doubtful:
            // A whole number may be a setting, such as a batch size.
            if (asCount(number) || column.isAmongTheSetUp) {
                m_variant.append(cell).append("|");
            }
            return;
        case Aspect::UnclearDate:
        case Aspect::Occasion:
            m_variant.append(cell);
            return;
        case Aspect::Test:
            m_test = llama::testNamed(cell);
            m_variant.append(m_test ? "" : cell);
            return;
        case Aspect::Device:
            readDevice(cell, origin);
            return;
        case Aspect::Workload:
            readWorkload(cell, origin);
            return;
        case Aspect::Series:
            readSeries(cell, origin);
            return;
        case Aspect::InputTokens:
        case Aspect::OutputTokens:
            if (asCount(number)) {
                m_totals[aspect == Aspect::InputTokens ? Metric::MeanInputTokens : Metric::MeanOutputTokens] =
                    number.value_or(0);
            }
            return;
        case Aspect::Status:
            if (tellsOfFailure(cell)) {
                m_point.fail({{}, std::string(cell)});
            }
            return;
        case Aspect::Bucket:
            m_point.bucket = bucketNamed(lowercase(cell)).value_or(Bucket::Serving);
            return;
        case Aspect::Reason:
            m_reason = shortened(cell, 400);
            return;
        case Aspect::Side:
            readSide(cell, origin);
            return;
        case Aspect::Illustrative:
            m_point.illustrative = parseBool(cell) == true;
            return;
        case Aspect::Unverified:
            m_point.unverified = Symbol(parseBool(cell) == false ? "" : shortened(cell, 400));
            return;
        case Aspect::Requested:
            m_requested = asCount(number);
            // Without a count of those that completed, nothing else tells a short run from a long one.
            m_variant.append(cell);
            return;
        default:
            if (sizes.contains(aspect)) {
                m_engine.*sizes.at(aspect) = asCount(number);
            }
        }
        if (!sizes.contains(aspect) || !asCount(number)) {
            readTag(column, cell);
        }
    }

    const GridRow& m_row;
    Point m_point;
    Role m_engine;
    std::vector<std::string> m_arm;
    std::string m_variant;
    std::string m_reason;
    std::vector<Eval> m_evals;
    std::string m_scoreFault;
    std::optional<double> m_requested;
    std::optional<llama::Test> m_test;
    std::map<Metric, double> m_totals;
};

bool isASummary(const GridRow& row)
{
    const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
    return first != row.cells.end() && namesASummary(*first);
}

} // namespace

Outcome<RowContents> contentsOf(const GridRow& row, const Layout& layout)
{
    if (row.filledCells() < std::min<std::size_t>(2, layout.columns.size()) || isASummary(row)) {
        return RowContents();
    }
    RowReading reading(row);
    for (const Column& column : layout.columns) {
        if (const auto read = reading.read(column); !read) {
            return failure(read.error());
        }
    }
    return reading.finish();
}

} // namespace sweepscope
