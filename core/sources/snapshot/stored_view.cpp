#include "core/sources/snapshot/stored_view.h"

#include "core/support/lists.h"

#include <algorithm>
#include <set>

namespace sweepscope::snapshot {
namespace {

using json::Value;

/// Not as a command would give it, as a value may hold a comma.
void writeFilter(const Filter& filter, Output& out)
{
    if (!filter.wanted().empty()) {
        out.raw().beginObject("where");
        for (const auto& [field, values] : filter.wanted()) {
            out.texts(name(field), {values.begin(), values.end()});
        }
        out.raw().end();
    }
    std::vector<std::string> limits;
    std::ranges::transform(filter.allLimits(), std::back_inserter(limits), &Limit::text);
    out.texts("limits", limits);
}

Filter readFilter(const Value& stored)
{
    Filter filter;
    for (const Value& condition : stored["where"].children) {
        const auto field = fieldNamed(condition.key);
        for (const std::string& value : field ? textsOf(condition) : std::vector<std::string>()) {
            filter.want(*field, value, true);
        }
    }
    for (const std::string& limit : textsOf(stored["limits"])) {
        [[maybe_unused]] const auto known = filter.add(limit);
    }
    return filter;
}

void writeFocus(const Focus& focus, Output& out)
{
    out.raw().beginObject("only");
    out.raw().beginObject("key");
    for (const auto& [field, value] : focus.key.values) {
        out.text(name(field), value);
    }
    out.raw().end();
    out.text("bucket", name(focus.key.bucket));
    out.raw().count("of_axes", focus.key.ofAxes);
    out.flag("pools_frameworks", focus.poolsFrameworks);
    out.raw().end();
}

Focus readFocus(const Value& stored)
{
    Focus focus{{{}, bucketNamed(stored["bucket"].text).value_or(Bucket::Serving)},
                stored["pools_frameworks"].boolean() == true};
    for (const Value& part : stored["key"].children) {
        if (const auto field = fieldNamed(part.key)) {
            focus.key.values.emplace_back(*field, part.text);
        }
    }
    focus.key.ofAxes =
        std::min(static_cast<std::size_t>(stored["of_axes"].count().value_or(0)), focus.key.values.size());
    return focus;
}

void writeSide(std::string_view key, const SideChoice& side, Output& out)
{
    out.raw().beginObject(key);
    out.text("name", side.name);
    out.texts("sources", side.sources);
    writeFilter(side.filter, out);
    out.text("recipes", side.recipes);
    out.text("retained_as", side.retainedAs);
    if (side.members) {
        out.raw().texts("members", {side.members->begin(), side.members->end()});
    }
    out.raw().end();
}

SideChoice readSide(const Value& stored)
{
    const std::vector<std::string> members = textsOf(stored["members"]);
    return {textsOf(stored["sources"]),
            readFilter(stored),
            std::string(stored["recipes"].text),
            std::string(stored["name"].text),
            std::string(stored["retained_as"].text),
            stored.has("members") ? std::make_shared<const std::set<std::string>>(members.begin(), members.end())
                                  : nullptr};
}

void writeComparison(const CompareChoice& choice, Output& out)
{
    out.raw().beginObject("comparison");
    writeSide("base", choice.base, out);
    writeSide("candidate", choice.candidate, out);
    out.texts("ignore", choice.ignored);
    out.texts("thresholds", choice.thresholds);
    out.flag("swapped", choice.isSwapped);
    out.flag("allow_missing", choice.allowsMissing);
    out.flag("allow_missing_curves", choice.allowsMissingCurves);
    if (const std::optional<LearntNoise>& learnt = choice.noise) {
        out.raw().count("noise_pairs", learnt->pairs);
        out.raw().beginObject("noise");
        for (const auto& [metric, noise] : learnt->byMetric) {
            out.raw().numbers(info(metric).name, {noise.floor, noise.limit});
        }
        out.raw().end();
    }
    out.raw().end();
}

CompareChoice readComparison(const Value& stored)
{
    CompareChoice choice{readSide(stored["base"]),
                         readSide(stored["candidate"]),
                         textsOf(stored["ignore"]),
                         textsOf(stored["thresholds"]),
                         stored["swapped"].boolean() == true,
                         stored["allow_missing"].boolean() == true,
                         stored["allow_missing_curves"].boolean() == true};
    LearntNoise learnt{{}, static_cast<std::size_t>(stored["noise_pairs"].count().value_or(0))};
    for (const Value& each : stored["noise"].children) {
        if (const auto metric = metricNamed(each.key);
            metric && each.numbers.size() == 2 && each.numbers[0] > 0 && each.numbers[1] > 0) {
            learnt.byMetric[*metric] = {Basis::History, each.numbers[0], each.numbers[1]};
        }
    }
    choice.noise = stored.has("noise") ? std::optional(learnt) : std::nullopt;
    return choice;
}

std::optional<Metric> readAxis(const Value& stored)
{
    const auto metric = axisNamed(stored.text);
    return metric ? std::optional(*metric) : std::nullopt;
}

} // namespace

void writeMetric(std::string_view key, std::optional<Metric> metric, Output& out)
{
    out.text(key, metric ? info(*metric).name : "");
}

void writeNumber(std::string_view key, std::optional<double> number, Output& out)
{
    if (number) {
        out.raw().number(key, *number);
    }
}

void writeView(const View& view, Output& out)
{
    const ChartOptions& options = view.options;
    writeFilter(options.filter, out);
    writeMetric("x", options.axes.x, out);
    writeMetric("y", options.axes.y, out);
    if (options.seriesFields != defaultSeriesFields()) {
        std::vector<std::string> names;
        std::ranges::transform(options.seriesFields, std::back_inserter(names),
                               [](Field field) { return std::string(name(field)); });
        out.raw().texts("series_by", names);
    }
    if (options.focus) {
        writeFocus(*options.focus, out);
    }
    out.flag("every_series", options.everySeries);
    out.flag("log_x", options.logX);
    out.flag("log_y", options.logY);
    writeNumber("rate", options.rate, out);
    out.flag("labels", view.annotations.loadLabels);
    writeNumber("at", view.annotations.readOffAt, out);
    if (view.comparison) {
        writeComparison(*view.comparison, out);
    }
}

View readView(const Value& stored)
{
    View view;
    ChartOptions& options = view.options;
    options.filter = readFilter(stored);
    options.axes = {readAxis(stored["x"]), readAxis(stored["y"])};
    if (stored.has("series_by")) {
        options.seriesFields.clear();
    }
    for (const std::string& text : textsOf(stored["series_by"])) {
        if (const auto field = fieldNamed(text)) {
            addOnce(options.seriesFields, *field);
        }
    }
    options.focus = stored.has("only") ? std::optional(readFocus(stored["only"])) : std::nullopt;
    options.everySeries = stored["every_series"].boolean() == true;
    options.logX = stored["log_x"].boolean() == true;
    options.logY = stored["log_y"].boolean() == true;
    options.rate = stored["rate"].number() > 0.0 ? stored["rate"].number() : std::nullopt;
    view.annotations = {stored["labels"].boolean() == true, stored["at"].number()};
    view.comparison = stored.has("comparison") ? std::optional(readComparison(stored["comparison"])) : std::nullopt;
    return view;
}

View retainedViewOf(const Value& document)
{
    View view = readView(document["view"]);
    if (std::optional<CompareChoice>& choice = view.comparison) {
        choice->base = {.name = choice->base.name.empty() ? "base" : choice->base.name, .retainedAs = "base"};
        choice->candidate = {.name = choice->candidate.name, .retainedAs = "candidate"};
    }
    return view;
}

} // namespace sweepscope::snapshot
