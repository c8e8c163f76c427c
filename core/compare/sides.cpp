#include "core/compare/sides.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/compare/arms.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <set>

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

std::optional<Halves> inOrder(PointList points)
{
    const SourceFile* file = points.front()->source.file.get();
    if (std::ranges::any_of(points, [file](const Point* point) { return point->source.file.get() != file; })) {
        return std::nullopt;
    }
    std::ranges::stable_sort(points, {}, [](const Point* point) { return point->source.record; });
    if (points.size() == 2) {
        return Halves({points.front()}, {points.back()});
    }
    IgnoredTraits ignored;
    ignored.addDeployment();
    std::map<Identity, PointList> loads;
    for (const Point* point : points) {
        loads[Identity::of(*point, ignored)].push_back(point);
    }
    Halves halves;
    for (const auto& [identity, runs] : loads) {
        if (runs.size() != 2) {
            return std::nullopt;
        }
        halves.first.push_back(runs.front());
        halves.second.push_back(runs.back());
    }
    return halves;
}

std::optional<Halves> byArm(const PointList& points)
{
    std::map<std::pair<Symbol, Symbol>, PointList> arms;
    for (const Point* point : points) {
        if (point->bucket != Bucket::Correctness) {
            arms[{point->label(Label::Arm), point->label(Label::Spec)}].push_back(point);
        }
    }
    if (arms.size() != 2) {
        return std::nullopt;
    }
    const PointList& first = arms.begin()->second;
    const PointList& second = arms.rbegin()->second;
    if (baselinessOf(*first.front()) == baselinessOf(*second.front())) {
        return std::nullopt;
    }
    return baselinessOf(*first.front()) > baselinessOf(*second.front()) ? Halves(first, second) : Halves(second, first);
}

void narrow(ComparedSide& base, const Filter& ofBase, ComparedSide& candidate, const Filter& ofCandidate,
            IgnoredTraits& ignored)
{
    const bool isOneSource = base.points == candidate.points && ofBase.empty() != ofCandidate.empty();
    for (const auto& [side, filter] : {std::pair(&base, &ofBase), std::pair(&candidate, &ofCandidate)}) {
        side->points = filter->select(std::move(side->points));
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
    if (whole.points.size() < 2) {
        return failure(
            fmt::format("{} holds {}, and a comparison needs two", whole.name, counted(whole.points.size(), "result")));
    }
    const bool isPrinted = whole.points.front()->source.format.ends_with("-log");
    const auto arms = isPrinted && whole.points.size() == 2 ? std::nullopt : byArm(whole.points);
    const auto halves = arms ? arms : inOrder(whole.points);
    if (!halves) {
        return failure(fmt::format("the {} of {} are neither two of each load in one file, nor two arms",
                                   counted(whole.points.size(), "result"), whole.name));
    }
    const auto sideOf = [&](const PointList& points, std::string_view place) {
        const Point& first = *points.front();
        const std::string& arm = first.label(arms && !first.labels.has(Label::Arm) ? Label::Spec : Label::Arm).text();
        return ComparedSide{fmt::format("{} ({})", whole.name, arm.empty() ? place : arm), whole.dataset, points};
    };
    return std::pair(sideOf(halves->first, "first"), sideOf(halves->second, "second"));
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
    narrow(request.base, request.baseFilter, request.candidate, request.candidateFilter, options.ignored);
    for (const ComparedSide* side : {&request.base, &request.candidate}) {
        if (side->points.empty() && !side->dataset->points.empty()) {
            return failure("no point of " + side->name + " passes the filters");
        }
    }
    if (request.isWithinOne) {
        const auto halves = splitInTwo(request.candidate);
        if (!halves) {
            return failure(halves.error());
        }
        std::tie(request.base, request.candidate) = *halves;
        options.ignored.addDeployment();
    }
    if (request.isSwapped) {
        std::swap(request.base, request.candidate);
    }
    Comparison comparison = compare(std::move(request.base), std::move(request.candidate), options, history);
    if (!request.commonFilter.empty()) {
        comparison.caveats.push_back({false, fmt::format("Filtered to {}.", request.commonFilter.describe())});
    }
    return comparison;
}

} // namespace sweepscope
