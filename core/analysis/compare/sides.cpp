#include "core/analysis/compare/sides.h"

#include "core/analysis/compare/arms.h"
#include "core/analysis/compare/eval_sides.h"
#include "core/analysis/compare/halves.h"
#include "core/curves/limits.h"
#include "core/model/captions.h"
#include "core/model/recorded.h"
#include "core/support/digest.h"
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

/// The first thing that all its runs say of themselves, and the other side's first run does not.
std::string nameOf(const PointList& side, const Point& other, std::string_view place)
{
    const auto descriptionsOf = [](const Point& run) {
        return std::array{captionOf(run),
                          recordedValue(run, Recorded::Version),
                          recordedValue(run, Recorded::Image),
                          run.label(Label::Framework).text(),
                          run.label(Label::Spec).text(),
                          run.label(Label::Precision).text()};
    };
    const auto own = descriptionsOf(*side.front());
    for (std::size_t i = 0; i < own.size(); ++i) {
        if (!own.at(i).empty() && own.at(i) != descriptionsOf(other).at(i) &&
            std::ranges::all_of(side, [&](const Point* run) { return descriptionsOf(*run).at(i) == own.at(i); })) {
            return own.at(i);
        }
    }
    std::vector<std::string> captions;
    for (const Point* run : side) {
        addOnce(captions, run->caption.text());
    }
    return isAmong("", captions) || isAmong(other.caption.text(), captions) ? std::string(place)
                                                                            : joinAtMost(captions, 3);
}

void applySideFilters(ComparedSide& base, const Filter& ofBase, ComparedSide& candidate, const Filter& ofCandidate,
                      bool areOfOneSource, IgnoredTraits& ignored)
{
    const bool isOneSource = areOfOneSource && ofBase.empty() != ofCandidate.empty();
    for (const auto& [side, filter] : {std::pair(&base, &ofBase), std::pair(&candidate, &ofCandidate)}) {
        side->points = configurationsMeeting(filter->withoutLimits().select(std::move(side->points)), filter->limits());
        std::erase_if(side->evals, [own = filter](const Eval* eval) { return !own->mayHold(eval->subject); });
        side->name += filter->empty() ? "" : fmt::format(" ({})", filter->describe());
    }
    if (isOneSource) {
        const PointList& chosen = (ofBase.empty() ? candidate : base).points;
        std::set<std::string_view> taken;
        std::ranges::transform(chosen, std::inserter(taken, taken.end()), &Point::id);
        ComparedSide& rest = ofBase.empty() ? base : candidate;
        std::erase_if(rest.points, [&taken](const Point* point) { return taken.contains(point->id); });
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

struct Split {
    ComparedSide first;
    ComparedSide second;
    bool goesByOrder = false;
};

Outcome<Split> splitInTwo(const ComparedSide& whole)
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
        return Split{sideOf(baseEvals, "first"), sideOf(candidateEvals, "second")};
    }
    PointList points = whole.points;
    std::erase_if(points, [](const Point* point) { return point->bucket == Bucket::Correctness; });
    if (points.size() < 2) {
        return failure(
            fmt::format("{} holds {}, and a comparison needs two", whole.name, counted(points.size(), "result")));
    }
    const auto halves = halvesOf(points);
    if (!halves) {
        return failure(fmt::format("the {} of {} are neither two of each load in one file, nor two arms",
                                   counted(points.size(), "result"), whole.name));
    }
    const auto sideOf = [&whole](const PointList& own, const PointList& other, const std::string& given,
                                 std::string_view place, const EvalList& evals) {
        return ComparedSide{
            fmt::format("{} ({})", whole.name, given.empty() ? nameOf(own, *other.front(), place) : given),
            whole.dataset, own, evals};
    };
    return Split{sideOf(halves->first, halves->second, halves->names.first, "first", baseEvals),
                 sideOf(halves->second, halves->first, halves->names.second, "second", candidateEvals),
                 halves->goesByOrder};
}

std::string keyOf(const Eval& eval)
{
    return Digest::of(fmt::format("{} {} {} {}", eval.text(), eval.subject.label(Label::Date).text(),
                                  fileNameOf(eval.subject.source.file->displayPath), eval.subject.source.record));
}

ComparedSide sideIn(const Dataset& dataset, const SideChoice& choice, const Filter& common, const std::string& name)
{
    ComparedSide side{choice.name.empty() ? name : choice.name, &dataset, common.withoutLimits().select(dataset.points),
                      dataset.unjoinedEvals(common)};
    const auto isChosen = [&choice](const SourceSummary& source) { return isAmong(source.path, choice.sources); };
    if (const auto& members = choice.members) {
        std::erase_if(side.points, [&members](const Point* point) { return !members->contains(point->id); });
        side.evals.clear();
        for (const Eval& eval : dataset.evals) {
            if (members->contains(keyOf(eval)) && common.mayHold(eval.subject)) {
                side.evals.push_back(&eval);
            }
        }
    } else if (!choice.sources.empty() && !std::ranges::all_of(dataset.sources, isChosen)) {
        const auto isOfOther = [&choice](const Point* point) {
            return std::ranges::none_of(choice.sources,
                                        [point](const std::string& path) { return isFrom(*point, path); });
        };
        std::erase_if(side.points, isOfOther);
        std::erase_if(side.evals, [&isOfOther](const Eval* eval) { return isOfOther(&eval->subject); });
    }
    return side;
}

/// What lies in the other side's source is that side's alone, even within a folder of this side: compared with itself,
/// it would hide every change.
void leaveOutNested(ComparedSide& side, const SideChoice& own, const SideChoice& other)
{
    if (own.members) {
        return;
    }
    const auto resolved = [](const std::string& path) {
        std::error_code ignored;
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored).string();
    };
    for (const std::string& source : other.sources) {
        const std::string inner = resolved(source);
        const auto isAround = [&](const std::string& outer) {
            return isWithin(inner, resolved(outer)) && !isWithin(resolved(outer), inner);
        };
        if (isAmong(source, own.sources) || std::ranges::none_of(own.sources, isAround)) {
            continue;
        }
        std::map<const SourceFile*, bool> liesInside;
        const auto isOfOther = [&](const Point* point) {
            const SourceFile& file = *point->source.file;
            const auto [known, isNew] = liesInside.try_emplace(&file);
            if (isNew) {
                known->second = isWithin(resolved(file.snapshot.empty() ? file.displayPath : file.snapshot), inner);
            }
            return known->second;
        };
        std::erase_if(side.points, isOfOther);
        std::erase_if(side.evals, [&isOfOther](const Eval* eval) { return isOfOther(&eval->subject); });
    }
}

std::pair<std::string, std::string> namesOf(const CompareChoice& choice, const Dataset& dataset)
{
    const auto pathOf = [&dataset](const SideChoice& side) -> std::string {
        if (!side.sources.empty()) {
            return side.sources.front();
        }
        return dataset.sources.size() == 1 ? dataset.sources.front().path : "";
    };
    const std::string base = pathOf(choice.base);
    const std::string candidate = pathOf(choice.candidate);
    const auto names = sideNames(base, candidate);
    return {base.empty() ? "all sources" : names.first, candidate.empty() ? "all sources" : names.second};
}

/// Leaves each side its own half of what both hold. Returns what a reader must know of how.
Outcome<std::vector<std::string>> divide(ComparedSide& base, ComparedSide& candidate, bool isSwapped,
                                         IgnoredTraits& ignored)
{
    const auto runs =
        std::ranges::count_if(base.points, [](const Point* run) { return run->bucket != Bucket::Correctness; });
    const auto ofBase = splitInTwo(base);
    const auto ofCandidate = base.dataset == candidate.dataset ? ofBase : splitInTwo(candidate);
    if (!ofBase || !ofCandidate) {
        return failure(ofBase ? ofCandidate.error() : ofBase.error());
    }
    base = isSwapped ? ofBase->second : ofBase->first;
    candidate = isSwapped ? ofCandidate->first : ofCandidate->second;
    // Whatever was deployed differently is what is being compared, unless they are two sweeps of the same deployments.
    IgnoredTraits across = ignored;
    across.addDeployment();
    const Pairing plain = pairUp(base.points, candidate.points, ignored);
    if ((plain.matches.empty() && !base.points.empty()) || (!plain.onlyBase.empty() && !plain.onlyCandidate.empty()) ||
        (!plain.onlyCandidate.empty() &&
         pairUp(base.points, candidate.points, across).matches.size() > plain.matches.size())) {
        ignored = across;
    }
    std::vector<std::string> sentences;
    if (const auto left = runs - std::ssize(ofBase->first.points) - std::ssize(ofBase->second.points); left > 0) {
        sentences.push_back(fmt::format("{} of neither side, and left out.",
                                        counted(static_cast<std::size_t>(left), "result is", "results are")));
    }
    if (ofBase->goesByOrder && !isSwapped) {
        sentences.emplace_back("Nothing says which side is the base, so the first was taken.");
    }
    return sentences;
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
    return common.empty() && own.empty() ? side.name + " holds no results but those of the other side"
                                         : "no point of " + side.name + " passes the filters";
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

Outcome<Comparison> compareSides(const Dataset& ofBase, const Dataset& ofCandidate, const CompareChoice& choice,
                                 const ChartOptions& shown, const PointList& history)
{
    auto options = choice.options();
    if (!options) {
        return failure(options.error());
    }
    const Filter& common = shown.filter;
    const auto [baseName, candidateName] = namesOf(choice, ofCandidate);
    ComparedSide base = sideIn(ofBase, choice.base, common, baseName);
    ComparedSide candidate = sideIn(ofCandidate, choice.candidate, common, candidateName);
    leaveOutNested(base, choice.base, choice.candidate);
    leaveOutNested(candidate, choice.candidate, choice.base);
    const bool areOfOneSource = !choice.base.isSettled() &&
                                (choice.base.sources == choice.candidate.sources || base.points == candidate.points);
    options->allowsMissingCurves = options->allowsMissingCurves || areOfOneSource;
    options->limits = common.limits();
    options->axes = shown.axes;
    applySideFilters(base, choice.base.filter, candidate, choice.candidate.filter, areOfOneSource, options->ignored);
    for (const auto& [side, own] :
         {std::pair(&base, &choice.base.filter), std::pair(&candidate, &choice.candidate.filter)}) {
        if (side->points.empty() && !side->dataset->points.empty()) {
            return failure(whyEmpty(*side, common, *own));
        }
    }
    std::vector<std::string> ofDividing;
    if (choice.isWithinOne()) {
        auto divided = divide(base, candidate, choice.isSwapped, options->ignored);
        if (!divided) {
            return failure(divided.error());
        }
        ofDividing = std::move(*divided);
    } else if (choice.isSwapped) {
        std::swap(base, candidate);
    }
    Comparison comparison = compare(std::move(base), std::move(candidate), *options, history);
    moveAll(ofDividing, comparison.sentences);
    if (const Filter filter = common.withoutLimits(); !filter.empty()) {
        comparison.caveats.push_back({false, fmt::format("Filtered to {}.", filter.describe())});
    }
    return comparison;
}

CompareChoice settledChoiceOf(const Comparison& comparison, std::vector<std::string> thresholds)
{
    const CompareOptions& options = comparison.options;
    return {{.name = comparison.base.name},
            {.name = comparison.candidate.name},
            options.ignored.names(),
            std::move(thresholds),
            false,
            options.allowsMissing,
            options.allowsMissingCurves,
            options.noise};
}

std::shared_ptr<const std::set<std::string>> membersOf(const ComparedSide& side)
{
    std::set<std::string> keys;
    std::ranges::transform(side.points, std::inserter(keys, keys.end()), &Point::id);
    std::ranges::transform(side.evals, std::inserter(keys, keys.end()), [](const Eval* eval) { return keyOf(*eval); });
    return std::make_shared<const std::set<std::string>>(std::move(keys));
}

} // namespace sweepscope
