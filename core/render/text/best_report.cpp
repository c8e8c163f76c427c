#include "core/render/text/best_report.h"

#include "core/curves/repeats.h"
#include "core/model/derive.h"
#include "core/render/text/comparison_tables.h"
#include "core/render/text/document.h"
#include "core/render/text/fronts_report.h"
#include "core/render/text/points_report.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <set>

namespace sweepscope {
namespace {

std::span<const Choice> firstOf(const Ranking& ranking, std::size_t most)
{
    return std::span(ranking.choices).first(std::min(ranking.choices.size(), most));
}

/// Its first run, with the medians of all.
Point pooledPointOf(const PointList& repeats)
{
    Point pooled = *repeats.front();
    for (const MetricInfo& row : allMetrics()) {
        const Origin* origin = originOf(pooled, row.metric);
        if (const auto value = medianOf(repeats, row.metric)) {
            pooled.figures.set(row.metric, *value, origin ? *origin : Origin::derived("the median of the repeats"));
        }
    }
    return pooled;
}

std::vector<std::string> rulesOn(const Choice& choice)
{
    std::vector<std::string> rules;
    for (const Finding* finding : choice.findings()) {
        addOnce(rules, std::string(finding->rule));
    }
    return rules;
}

Cell findingsCell(const Choice& choice)
{
    const auto findings = choice.findings();
    std::vector<std::string> rules = rulesOn(choice);
    if (choice.repeats.front()->lacksEval) {
        rules.emplace_back("not-evaluated");
    }
    const Tone tone = !findings.empty() && findings.front()->severity == Severity::Error ? Tone::Bad : Tone::Doubtful;
    return {join(rules, ", "), {}, false, findings.empty() ? Tone::Plain : tone};
}

void writeChoice(const Choice& choice, json::Writer& writer)
{
    Point point = pooledPointOf(choice.repeats);
    if (const auto& served = choice.served) {
        point.figures.offer(Metric::RequestTput, served->value, Origin::derived(served->basis));
    }
    writer.beginObject();
    writePointMembers(point, writer);
    for (const auto& [key, value] : {std::pair("replicas", choice.replicas), std::pair("total_gpus", choice.gpus),
                                     std::pair("usd_per_hour", choice.usdPerHour)}) {
        if (value) {
            writer.number(key, *value);
        }
    }
    writer.beginArray("runs");
    for (const Point* run : choice.repeats) {
        writer.text({}, run->id);
    }
    writer.end();
    writer.texts("findings", rulesOn(choice));
    writer.end();
}

std::string bestAsJson(const BestAnswer& answer, std::size_t most, const std::vector<Problem>& problems)
{
    json::Writer writer = beginDocument();
    writeLimits(answer.limits, writer);
    if (answer.rate) {
        writer.number("rate", *answer.rate);
    }
    writeCaveats(answer.caveats, writer);
    writer.beginArray("panels");
    for (const Ranking& ranking : answer.rankings) {
        writer.beginObject();
        writePanelKey(ranking.key, writer);
        writer.beginArray("ranked");
        for (const Choice& choice : firstOf(ranking, most)) {
            writeChoice(choice, writer);
        }
        writer.end();
        writer.count("meeting", ranking.choices.size());
        writer.count("missing", ranking.missing);
        writer.count("unknown", ranking.unknown);
        writer.end();
    }
    writer.end();
    return finishDocument(writer, problems);
}

std::string bestAsCsv(const BestAnswer& answer, std::size_t most)
{
    Table all = answer.tableOf({}, 0);
    all.headings.insert(all.headings.begin(), {"model", "workload"});
    for (const Ranking& ranking : answer.rankings) {
        for (auto& row : answer.tableOf(ranking, most).rows) {
            row.insert(row.begin(), {Cell::of(ranking.key.model.text()), Cell::of(shortName(ranking.key.workload))});
            all.rows.push_back(std::move(row));
        }
    }
    return asCsv(all);
}

std::string fleetOf(const Choice& choice, double rate)
{
    if (!choice.replicas) {
        return " Its request rate is not known.";
    }
    return fmt::format(" {} req/s take {}{}{}.", readable(rate),
                       counted(static_cast<std::size_t>(*choice.replicas), "replica"),
                       choice.gpus ? " on " + counted(static_cast<std::size_t>(*choice.gpus), "GPU") : "",
                       choice.usdPerHour ? fmt::format(", at ${} an hour", readable(*choice.usdPerHour)) : "");
}

} // namespace

BestAnswer BestAnswer::of(const Dataset& dataset, const PointList& points, std::vector<Limit> limits,
                          std::optional<double> rate)
{
    BestAnswer answer{std::move(limits), rate};
    answer.rankings = rankBest(points, answer.limits, rate);
    answer.caveats = caveatsOf(dataset, {});
    addInventedFigures(points, answer.caveats);
    std::set<std::string> prices;
    std::set<std::string> unpriced;
    std::set<std::string> derivations;
    for (const Ranking& ranking : answer.rankings) {
        for (const Choice& choice : ranking.choices) {
            const Point& run = *choice.repeats.front();
            if (const Cited* price = constantFor(Metric::CostPerMtok, run, dataset.hardware)) {
                prices.insert(price->citation);
            } else {
                unpriced.insert(run.labels.has(Label::Hardware)
                                    ? displayText(Label::Hardware, run.label(Label::Hardware).text())
                                    : "hardware that is not recorded");
            }
            if (rate && choice.served && !run.figures.has(Metric::RequestTput)) {
                derivations.emplace(choice.served->basis);
            }
        }
    }
    const auto note = [&answer](std::string_view opening, const std::set<std::string>& texts) {
        if (!texts.empty()) {
            answer.caveats.push_back(
                {false, fmt::format("{} {}.", opening, joinAtMost({texts.begin(), texts.end()}, 5, "; "))});
        }
    };
    note("Prices:", prices);
    note("Ranked by throughput, after any that have a price:", unpriced);
    note("Where no request rate is recorded, a replica's is", derivations);
    if (rate) {
        answer.caveats.push_back({false, "Each replica is taken to run at its measured load, with none to spare."});
    }
    return answer;
}

Prose::Paragraph BestAnswer::sentenceOn(const Ranking& ranking) const
{
    const std::string unknown =
        ranking.unknown == 0 ? ""
                             : fmt::format(" {} a metric that has a limit.",
                                           counted(ranking.unknown, "configuration lacks", "configurations lack"));
    if (ranking.choices.empty()) {
        const std::string nearest =
            ranking.nearest.empty() ? ""
                                    : fmt::format("The nearest is {}, where {}.", describeRun(*ranking.nearest.front()),
                                                  whyNotMet(ranking.nearest, limits));
        return {nearest + unknown, "Nothing measured meets the limits."};
    }
    const Choice& first = ranking.choices.front();
    const auto cost = medianOf(first.repeats, Metric::CostPerMtok);
    const std::size_t all = ranking.choices.size() + ranking.missing + ranking.unknown;
    const std::vector<std::string> rules = rulesOn(first);
    return {fmt::format("{}{}.{}{}{}{}", describeRun(*first.repeats.front()),
                        cost ? fmt::format(", at ${} a million tokens", readable(*cost)) : "",
                        rate ? fleetOf(first, *rate) : "",
                        rules.empty() ? "" : " It has findings: " + listed(rules) + ".",
                        limits.empty() ? ""
                                       : fmt::format(" {} of {} the limits.", ranking.choices.size(),
                                                     counted(all, "configuration meets", "configurations meet")),
                        unknown),
            cost ? "Cheapest:" : "Most throughput:"};
}

Table BestAnswer::tableOf(const Ranking& ranking, std::size_t most) const
{
    std::vector<Metric> metrics;
    std::ranges::for_each(limits, [&metrics](const Limit& limit) { addOnce(metrics, limit.metric); });
    for (const Metric metric :
         {Metric::TotalTputPerGpu, Metric::Interactivity, Metric::Accuracy, Metric::JoulesPerOutputToken}) {
        addOnce(metrics, metric);
    }
    Table table{{"Rank", "Series", "Load", "USD/M tokens", "Replicas", "GPUs in all", "USD/hour", "Findings"}, {}};
    std::ranges::transform(metrics, std::back_inserter(table.headings), labelWithUnit);
    table.headings.insert(table.headings.end(), {"Output tok/s", "Req/s a replica", "Date"});
    for (const Choice& choice : firstOf(ranking, most)) {
        const Point& run = *choice.repeats.front();
        auto& row = table.rows.emplace_back(
            std::vector{Cell::of(static_cast<double>(table.rows.size() + 1)),
                        Cell::of(seriesName(seriesKeyOf(run, defaultSeriesFields()))), Cell::of(describeLoad(run)),
                        Cell::of(medianOf(choice.repeats, Metric::CostPerMtok)), Cell::of(choice.replicas),
                        Cell::of(choice.gpus), Cell::of(choice.usdPerHour), findingsCell(choice)});
        std::ranges::transform(metrics, std::back_inserter(row),
                               [&choice](Metric metric) { return Cell::of(medianOf(choice.repeats, metric)); });
        row.push_back(
            run.figures.has(Metric::TotalTputPerGpu) ? Cell() : Cell::of(medianOf(choice.repeats, Metric::OutputTput)));
        row.push_back(rate && choice.served ? Cell::of(choice.served.value_or(ServedRate()).value) : Cell());
        row.push_back(cellOf(run, Label::Date));
    }
    return table;
}

std::string bestReport(const BestAnswer& answer, std::size_t most, const std::vector<Problem>& problems,
                       OutputFormat format)
{
    if (format == OutputFormat::Json) {
        return bestAsJson(answer, most, problems);
    }
    if (format == OutputFormat::Csv) {
        return bestAsCsv(answer, most);
    }
    Prose prose;
    prose.add(
        Prose::Paragraph{answer.limits.empty() ? "No limits." : fmt::format("Limits: {}.", describe(answer.limits))});
    for (const Ranking& ranking : answer.rankings) {
        prose.add(Prose::Heading{3, title(ranking.key)});
        prose.add(answer.sentenceOn(ranking));
        Table table = answer.tableOf(ranking, most);
        table.dropEmptyColumns();
        prose.add(std::move(table));
    }
    prose.add(Prose::Paragraph{answer.rankings.empty() ? "No serving run completed." : ""});
    prose.add(listOf(answer.caveats));
    return format == OutputFormat::Markdown ? prose.markdown() : prose.text();
}

} // namespace sweepscope
