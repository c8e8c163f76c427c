#include "core/curves/measured_lengths.h"

#include "core/curves/repeats.h"
#include "core/curves/words.h"
#include "core/support/numbers.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

namespace sweepscope {
namespace {

constexpr double sameLengthTolerance = 0.05;
/// How far the mean of a few dozen requests may lie from that of their dataset.
constexpr double drawnLengthTolerance = 0.3;
/// Two neighbours this far apart in tokens a request are two workloads, whatever was drawn or rounded.
constexpr double otherWorkloadRatio = 1.5;

struct Lengths {
    double input = 0;
    double output = 0;

    bool isNear(const Lengths& other, double tolerance = sameLengthTolerance) const
    {
        return nearlyEqual(input, other.input, tolerance) && nearlyEqual(output, other.output, tolerance);
    }
    auto operator<=>(const Lengths&) const = default;
};

struct Unplaced {
    Lengths lengths;
    Point* point = nullptr;
};

struct ModelLengths {
    std::set<Lengths> stated;
    std::vector<Unplaced> unplaced;
};

void place(Point& point, const Lengths& lengths)
{
    point.figures.offer(Metric::Isl, std::round(lengths.input), Origin::measuredMean());
    point.figures.offer(Metric::Osl, std::round(lengths.output), Origin::measuredMean());
}

void placeAtMedian(const std::vector<Unplaced>& group)
{
    std::vector<double> inputs;
    std::vector<double> outputs;
    for (const Unplaced& member : group) {
        inputs.push_back(member.lengths.input);
        outputs.push_back(member.lengths.output);
    }
    const Lengths middle{median(inputs), median(outputs)};
    for (const Unplaced& member : group) {
        place(*member.point, middle);
    }
}

/// All that its labels and names say besides numbers.
std::vector<Symbol> sweepNameOf(const Point& point)
{
    std::vector<Symbol> name{point.label(Label::Dataset)};
    for (const Label label : labelsOf(LabelRole::Series)) {
        name.push_back(point.label(label));
    }
    for (const Tag& tag : point.tags) {
        for (const Word& word : wordsOfName(tag.value.text())) {
            if (word.kind == Word::Kind::Text) {
                name.push_back(word.value);
            }
        }
    }
    return name;
}

/// Each run of such a sweep draws other requests, as their number or the seed changes. Two runs of one load with other
/// lengths are two workloads, unless they are numbered repeats.
void poolIfDrawn(const std::vector<Unplaced*>& sweep)
{
    Lengths total;
    double requests = 0;
    std::map<OfferedLoad, Lengths> byLoad;
    for (const auto* run : sweep) {
        const double weight = run->point->figures[Metric::Completed].value_or(1);
        total = {total.input + weight * run->lengths.input, total.output + weight * run->lengths.output};
        requests += weight;
        if (!byLoad.try_emplace(loadOf(*run->point), run->lengths).first->second.isNear(run->lengths) &&
            run->point->sweep.empty()) {
            return;
        }
    }
    const Lengths mean{total.input / requests, total.output / requests};
    const auto isDrawn = [](const Unplaced* run) {
        return !asCount(run->lengths.output) && !asCount(run->lengths.input);
    };
    if (2 * std::ranges::count_if(sweep, isDrawn) > std::ssize(sweep) &&
        std::ranges::all_of(sweep,
                            [&mean](const Unplaced* run) { return mean.isNear(run->lengths, drawnLengthTolerance); })) {
        for (Unplaced* run : sweep) {
            run->lengths = mean;
        }
    }
}

void placeAll(ModelLengths& model)
{
    std::map<std::vector<Symbol>, std::vector<Unplaced*>> sweeps;
    for (Unplaced& run : model.unplaced) {
        sweeps[sweepNameOf(*run.point)].push_back(&run);
    }
    for (const auto& [name, sweep] : sweeps) {
        poolIfDrawn(sweep);
    }
    std::ranges::sort(model.unplaced, {}, &Unplaced::lengths);
    std::vector<std::vector<Unplaced>> groups;
    for (const Unplaced& next : model.unplaced) {
        const auto stated =
            std::ranges::find_if(model.stated, [&](const Lengths& pair) { return pair.isNear(next.lengths); });
        if (stated != model.stated.end()) {
            place(*next.point, *stated);
            continue;
        }
        // Measured against a group's first member, so that a chain of near neighbours cannot join distant lengths.
        const auto group = std::ranges::find_if(
            groups, [&](const auto& members) { return members.front().lengths.isNear(next.lengths); });
        (group == groups.end() ? groups.emplace_back() : *group).push_back(next);
    }
    std::ranges::for_each(groups, placeAtMedian);
}

} // namespace

void tagTokensPerRequest(std::vector<Point>& points)
{
    constexpr std::string_view key = "tokens_per_request";
    std::map<Symbol, std::vector<std::pair<double, Point*>>> byModel;
    for (Point& point : points) {
        const double tokens = point.figures[Metric::TotalTput].value_or(0);
        const double requests = point.figures[Metric::RequestTput].value_or(0);
        if (tokens > 0 && requests > 0 && !point.figures.has(Metric::Isl) && !point.labels.has(Label::Scenario) &&
            point.tag(Symbol(key)) == nullptr) {
            byModel[point.label(Label::Model)].emplace_back(tokens / requests, &point);
        }
    }
    const auto isGap = [](const auto& low, const auto& high) { return high.first > otherWorkloadRatio * low.first; };
    for (auto& [model, runs] : byModel) {
        std::ranges::sort(runs, {}, [](const auto& run) { return run.first; });
        if (std::ranges::adjacent_find(runs, isGap) == runs.end()) {
            continue;
        }
        for (std::span rest(runs); !rest.empty();) {
            const auto beforeGap = static_cast<std::size_t>(std::ranges::adjacent_find(rest, isGap) - rest.begin());
            const std::span workload = rest.first(std::min(beforeGap + 1, rest.size()));
            const std::string tokens = std::to_string(std::llround(workload[workload.size() / 2].first));
            for (const auto& run : workload) {
                run.second->addTag(key, tokens, Tag::Kind::Field);
            }
            rest = rest.subspan(workload.size());
        }
    }
}

void inferLengthsFromMeans(std::vector<Point>& points)
{
    const auto needsNone = [](const Point& point) {
        return point.labels.has(Label::Scenario) || (point.figures.has(Metric::Isl) && point.figures.has(Metric::Osl));
    };
    if (std::ranges::all_of(points, needsNone)) {
        return;
    }
    std::map<Symbol, ModelLengths> models;
    for (Point& point : points) {
        if (point.labels.has(Label::Scenario) || point.lengthsAreMaxima) {
            continue;
        }
        const auto isl = point.figures[Metric::Isl];
        const auto osl = point.figures[Metric::Osl];
        const auto input = isl ? isl : point.figures[Metric::MeanInputTokens];
        const auto output = osl ? osl : point.figures[Metric::MeanOutputTokens];
        if (isl && osl) {
            models[point.label(Label::Model)].stated.insert({*isl, *osl});
        } else if (input && output) {
            models[point.label(Label::Model)].unplaced.push_back({{*input, *output}, &point});
        }
    }
    for (auto& [model, lengths] : models) {
        placeAll(lengths);
    }
}

} // namespace sweepscope
