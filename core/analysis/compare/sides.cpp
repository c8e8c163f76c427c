#include "core/analysis/compare/sides.h"

#include "core/analysis/compare/arms.h"
#include "core/analysis/compare/eval_sides.h"
#include "core/curves/limits.h"
#include "core/model/captions.h"
#include "core/model/recorded.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <set>
#include <utility>

namespace sweepscope {
namespace {

std::vector<std::string> componentsOf(const std::string& path)
{
    if (path == "-" || path.starts_with("/dev/")) {
        return {"standard input"};
    }
    std::vector<std::string> components;
    std::error_code ignored;
    for (const auto& part : std::filesystem::absolute(path, ignored).lexically_normal().relative_path()) {
        // A home is named after its owner, and what lies above it is of no interest.
        if (!components.empty() && isOneOf(components.back(), {"home", "Users"})) {
            components = {"home-folder"};
        } else if (!part.empty()) {
            components.push_back(part.string());
        }
    }
    return components;
}

using Halves = std::pair<PointList, PointList>;

const std::string& captionOf(const Point& point)
{
    return (point.caption.empty() ? point.label(Label::Arm) : point.caption).text();
}

/// By their captions, or else by which speculates or is named as a base. Nothing if neither tells.
std::optional<bool> isBaseRunFirst(const Point& first, const Point& second)
{
    if (const auto byCaption = isBaseFirst(captionOf(first), captionOf(second))) {
        return byCaption;
    }
    // Two pasted blocks are a before and an after, whichever speculates.
    const bool isPrinted = first.source.format->form == Format::Form::Printed;
    return isPrinted || baselinessOf(first) == baselinessOf(second)
               ? std::nullopt
               : std::optional(baselinessOf(first) > baselinessOf(second));
}

bool areOfOneFile(const PointList& points)
{
    return std::ranges::all_of(
        points, [&points](const Point* point) { return point->source.file == points.front()->source.file; });
}

/// Two results of each load, in the order of their captions or else of the file.
std::optional<Halves> byLoad(const PointList& points)
{
    if (!areOfOneFile(points)) {
        return std::nullopt;
    }
    IgnoredTraits ignored;
    ignored.addDeployment();
    std::map<Identity, PointList> loads;
    for (const Point* point : points) {
        loads[points.size() == 2 ? Identity() : Identity::of(*point, ignored)].push_back(point);
    }
    Halves halves;
    for (const auto& [identity, runs] : loads) {
        if (runs.size() != 2) {
            return std::nullopt;
        }
        const bool isInOrder = isBaseRunFirst(*runs.front(), *runs.back()).value_or(true);
        halves.first.push_back(isInOrder ? runs.front() : runs.back());
        halves.second.push_back(isInOrder ? runs.back() : runs.front());
    }
    return halves;
}

/// Where `keyOf` gives two groups, and they tell which is the base.
template <class KeyOf>
std::optional<Halves> inTwoGroups(const PointList& points, const KeyOf& keyOf)
{
    Halves halves;
    for (const Point* point : points) {
        const bool isOfFirst = keyOf(*point) == keyOf(*points.front());
        if (!isOfFirst && !halves.second.empty() && keyOf(*point) != keyOf(*halves.second.front())) {
            return std::nullopt;
        }
        (isOfFirst ? halves.first : halves.second).push_back(point);
    }
    const auto isInOrder =
        halves.second.empty() ? std::nullopt : isBaseRunFirst(*halves.first.front(), *halves.second.front());
    if (!isInOrder) {
        return std::nullopt;
    }
    return *isInOrder ? halves : Halves(halves.second, halves.first);
}

/// The first thing that all its runs say of themselves, and the other side's first run does not.
std::string nameOf(const PointList& side, const Point& other, std::string_view place)
{
    const auto descriptionsOf = [](const Point& run) {
        return std::array{captionOf(run), recordedValue(run, Recorded::Version), recordedValue(run, Recorded::Image),
                          run.label(Label::Framework).text(), run.label(Label::Spec).text()};
    };
    const auto own = descriptionsOf(*side.front());
    for (std::size_t i = 0; i < own.size(); ++i) {
        if (!own.at(i).empty() && own.at(i) != descriptionsOf(other).at(i) &&
            std::ranges::all_of(side, [&](const Point* run) { return descriptionsOf(*run).at(i) == own.at(i); })) {
            return own.at(i);
        }
    }
    return std::string(place);
}

void applySideFilters(ComparedSide& base, const Filter& ofBase, ComparedSide& candidate, const Filter& ofCandidate,
                      IgnoredTraits& ignored)
{
    const bool isOneSource = base.points == candidate.points && ofBase.empty() != ofCandidate.empty();
    for (const auto& [side, filter] : {std::pair(&base, &ofBase), std::pair(&candidate, &ofCandidate)}) {
        side->points = configurationsMeeting(filter->withoutLimits().select(std::move(side->points)), filter->limits());
        std::erase_if(side->evals, [own = filter](const Eval* eval) { return !own->mayHold(eval->subject); });
        side->name += filter->empty() ? "" : fmt::format(" ({})", filter->describe());
    }
    if (isOneSource) {
        const PointList& chosen = (ofBase.empty() ? candidate : base).points;
        const std::set<const Point*> taken(chosen.begin(), chosen.end());
        ComparedSide& rest = ofBase.empty() ? base : candidate;
        std::erase_if(rest.points, [&taken](const Point* point) { return taken.contains(point); });
        rest.name += " (the rest)";
    }
    for (const auto& [own, other] : {std::pair(&ofBase, &ofCandidate), std::pair(&ofCandidate, &ofBase)}) {
        for (const auto& [field, values] : own->wanted()) {
            const auto found = other->wanted().find(field);
            const bool isSetApart =
                found == other->wanted().end() ? isOneSource && own->wanted().size() == 1 : found->second != values;
            if (isSetApart) {
                // A field that points are not paired on needs no ignoring.
                [[maybe_unused]] const auto known = ignored.add(name(field));
            }
        }
    }
}

Outcome<std::pair<ComparedSide, ComparedSide>> splitInTwo(const ComparedSide& whole)
{
    // One that is joined already may be the partner of one that is not.
    EvalList evals = whole.evals;
    std::ranges::copy_if(evalsOf(whole.points), std::back_inserter(evals), [&whole](const Eval* eval) {
        return std::ranges::count(whole.evals, eval->task, &Eval::task) > 0;
    });
    const auto [baseEvals, candidateEvals] = evalsInTwo(evals);
    if (whole.points.empty() && !evals.empty()) {
        const auto sideOf = [&whole](const EvalList& own, std::string_view place) {
            const std::string& caption = own.front()->subject.caption.text();
            return ComparedSide{
                fmt::format("{} ({})", whole.name, caption.empty() ? place : caption), whole.dataset, {}, own};
        };
        return std::pair(sideOf(baseEvals, "first"), sideOf(candidateEvals, "second"));
    }
    PointList points = whole.points;
    std::erase_if(points, [](const Point* point) { return point->bucket == Bucket::Correctness; });
    if (points.size() < 2) {
        return failure(
            fmt::format("{} holds {}, and a comparison needs two", whole.name, counted(points.size(), "result")));
    }
    if (areOfOneFile(points)) {
        std::ranges::stable_sort(points, {}, [](const Point* point) { return point->source.record; });
    }
    auto halves = inTwoGroups(points, [](const Point& point) { return point.caption; });
    halves = halves ? halves : inTwoGroups(points, [](const Point& point) {
        return std::pair(point.label(Label::Arm), point.label(Label::Spec));
    });
    halves = halves ? halves : byLoad(points);
    if (!halves) {
        return failure(fmt::format("the {} of {} are neither two of each load in one file, nor two arms",
                                   counted(points.size(), "result"), whole.name));
    }
    const auto sideOf = [&whole](const PointList& own, const PointList& other, std::string_view place,
                                 const EvalList& evals) {
        return ComparedSide{fmt::format("{} ({})", whole.name, nameOf(own, *other.front(), place)), whole.dataset, own,
                            evals};
    };
    return std::pair(sideOf(halves->first, halves->second, "first", baseEvals),
                     sideOf(halves->second, halves->first, "second", candidateEvals));
}

std::string whyEmpty(const ComparedSide& side, const Filter& common, const Filter& own)
{
    const PointList all = Filter().select(side.dataset->points);
    for (const Filter* filter : {&common, &own}) {
        for (const auto& [field, values] : filter->wanted()) {
            if (const auto known = checkKnown(field, all); !known) {
                return side.name + ": " + known.error();
            }
        }
    }
    return "no point of " + side.name + " passes the filters";
}

} // namespace

std::pair<std::string, std::string> sideNames(const std::string& base, const std::string& candidate)
{
    const std::vector<std::string> left = componentsOf(base);
    const std::vector<std::string> right = componentsOf(candidate);
    const auto shared =
        std::ranges::mismatch(left | std::views::reverse, right | std::views::reverse).in1 - left.rbegin();
    const auto endOf = [count = left == right ? 1 : shared + 1](const std::vector<std::string>& parts) {
        return join({parts.end() - std::min(count, std::ssize(parts)), parts.end()}, "/");
    };
    return {endOf(left), endOf(right)};
}

Outcome<Comparison> compareSides(SideRequest request, CompareOptions options, const PointList& history)
{
    options.allowsMissingCurves = request.isWithinOne || request.base.points == request.candidate.points;
    options.limits = request.commonFilter.limits();
    applySideFilters(request.base, request.baseFilter, request.candidate, request.candidateFilter, options.ignored);
    for (const auto& [side, own] :
         {std::pair(&request.base, &request.baseFilter), std::pair(&request.candidate, &request.candidateFilter)}) {
        if (side->points.empty() && !side->dataset->points.empty()) {
            return failure(whyEmpty(*side, request.commonFilter, *own));
        }
    }
    if (request.isWithinOne) {
        const auto halves = splitInTwo(request.candidate);
        if (!halves) {
            return failure(halves.error());
        }
        std::tie(request.base, request.candidate) = *halves;
        // Unless they pair as they are, and so are two sweeps of the same deployments.
        if (const Pairing plain = pairUp(request.base.points, request.candidate.points, options.ignored);
            (plain.matches.empty() && !request.base.points.empty()) ||
            (!plain.onlyBase.empty() && !plain.onlyCandidate.empty())) {
            options.ignored.addDeployment();
        }
    }
    if (request.isSwapped) {
        std::swap(request.base, request.candidate);
    }
    Comparison comparison = compare(std::move(request.base), std::move(request.candidate), options, history);
    if (const Filter filter = request.commonFilter.withoutLimits(); !filter.empty()) {
        comparison.caveats.push_back({false, fmt::format("Filtered to {}.", filter.describe())});
    }
    return comparison;
}

} // namespace sweepscope
