#include "core/analysis/compare/arms.h"

#include "core/analysis/compare/likeness.h"
#include "core/analysis/compare/pairing.h"
#include "core/curves/repeats.h"
#include "core/model/captions.h"
#include "core/model/finding.h"
#include "core/model/recorded.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sweepscope {
namespace {

bool speculates(const Point& run)
{
    const std::string& spec = run.label(Label::Spec).text();
    return spec.empty() ? run.figures.has(Metric::AcceptanceLength) : spec != "none";
}

bool breaks(const PointList& runs, std::string_view rule)
{
    return std::ranges::any_of(
        runs, [rule](const Point* run) { return std::ranges::count(run->findings, rule, &Finding::rule) > 0; });
}

void measureAgainst(const PointList& base, ArmRow& row)
{
    for (const Metric metric : {Metric::OutputTput, Metric::OutputTputPerGpu}) {
        const auto own = medianOf(row.runs, metric);
        if (const auto other = medianOf(base, metric); own && other && *other > 0 && !row.speedUp) {
            row.speedUp = *own / *other;
        }
    }
    if (!row.speedUp) {
        return;
    }
    for (const std::string_view rule : {"unverified-output", "queue-bound", "client-bound"}) {
        if (breaks(base, rule) || breaks(row.runs, rule)) {
            row.doubts.emplace_back(rule);
        }
    }
    for (Unlikeness& unlikeness : unlikenessesOf(base, row.runs)) {
        row.doubts.push_back(std::move(unlikeness.text));
    }
    const std::string image = recordedValue(*row.runs.front(), Recorded::Image);
    if (const std::string other = recordedValue(*base.front(), Recorded::Image);
        !image.empty() && !other.empty() && image != other) {
        row.doubts.emplace_back("the base arm ran on another image");
    }
    if (row.runs.front()->figures.has(Metric::RequestRate) && !row.runs.front()->figures.has(Metric::Concurrency)) {
        row.doubts.emplace_back("the offered rate sets the throughput");
    }
    if (row.runs.front()->remarks.didNotSpeculate) {
        row.doubts.emplace_back("the server did not speculate");
    }
}

std::string armNameOf(const Point& run, bool withFolder)
{
    std::vector<std::string> parts{run.label(Label::Arm).text(), withFolder ? run.label(Label::Folder).text() : "",
                                   textOf(run, Attribute::Tags)};
    std::erase(parts, "");
    return join(parts, " · ");
}

bool isNamedAsBase(const std::string& name)
{
    return isOneOf(lowercase(name), {"base", "baseline", "before", "main", "control"});
}

BaseReason claimOf(const ArmRow& arm, bool isMixed)
{
    const Point& run = *arm.runs.front();
    if (isMixed && speculates(run)) {
        return BaseReason::ComesFirst;
    }
    if (isNamedAsBase(run.label(Label::Arm).text()) ||
        (run.source.format->pathTells != PathTells::Lengths && isBaseFirst(arm.name, "") == true)) {
        return BaseReason::Named;
    }
    if (run.remarks.isFirstArm) {
        return BaseReason::FirstOfItsPlan;
    }
    return isMixed ? BaseReason::DoesNotSpeculate : BaseReason::ComesFirst;
}

using ArmSet = std::vector<PointList>;

/// Nothing for configurations that no name tells apart, such as InferenceX's recipes for one load.
std::vector<ArmRow> rowsOfSet(const ArmSet& arms)
{
    const Point& first = *arms.front().front();
    const bool foldersDiffer = std::ranges::any_of(arms, [&first](const PointList& runs) {
        return runs.front()->label(Label::Folder) != first.label(Label::Folder);
    });
    std::vector<ArmRow> rows;
    std::set<std::pair<std::string, std::string>> names;
    for (const PointList& runs : arms) {
        const ArmRow& row = rows.emplace_back(ArmRow{panelOf(first), runs, armNameOf(*runs.front(), foldersDiffer)});
        names.emplace(row.name, row.spec());
    }
    if (names.size() < 2) {
        std::erase_if(rows, [](const ArmRow& row) {
            return !speculates(*row.runs.front()) || !row.runs.front()->figures.has(Metric::AcceptanceLength);
        });
        return rows;
    }
    const auto speculating =
        std::ranges::count_if(arms, [](const PointList& runs) { return speculates(*runs.front()); });
    const bool isMixed = speculating > 0 && speculating < std::ssize(arms);
    // Points lie in the order in which they were read.
    const auto rankOf = [isMixed](const ArmRow& row) {
        return std::pair(-static_cast<int>(claimOf(row, isMixed)), std::ranges::min(row.runs));
    };
    const auto base = std::ranges::min_element(rows, {}, rankOf);
    std::rotate(rows.begin(), base, base + 1);
    rows.front().base = claimOf(rows.front(), isMixed);
    for (ArmRow& row : std::span(rows).subspan(1)) {
        measureAgainst(rows.front().runs, row);
    }
    return rows;
}

std::vector<ArmSet> setsOf(std::vector<PointList> configurations, const IgnoredTraits& ignored)
{
    std::vector<ArmSet> sets;
    std::map<Identity, std::size_t> places;
    for (PointList& runs : configurations) {
        const auto [place, isNew] = places.try_emplace(Identity::of(*runs.front(), ignored), sets.size());
        (isNew ? sets.emplace_back() : sets[place->second]).push_back(std::move(runs));
    }
    return sets;
}

/// What its plan said last; for a fixed number of repeats, one look at them all.
Repeating repeatingOf(const PointList& runs, int comparisons)
{
    const int last = std::ranges::max(runs, {}, &Point::repeat)->repeat;
    std::optional<Repeating> found;
    for (const Point* run : runs) {
        if (const auto own = run->steering ? run->steering->repeating : std::nullopt;
            own && (!found || own->most > found->most)) {
            found = own;
        }
    }
    return found.value_or(Repeating{last, last, comparisons});
}

void testSpeedUps(std::vector<ArmRow>& rows, const std::optional<Repeating>& repeating)
{
    std::vector<std::pair<const ArmRow*, ArmRow*>> pairs;
    const ArmRow* base = nullptr;
    for (ArmRow& row : rows) {
        base = row.base ? &row : base;
        const Point& run = *row.runs.front();
        if (base != nullptr && row.speedUp && row.doubts.empty() && run.repeat > 0 &&
            run.sweep == base->runs.front()->sweep) {
            pairs.emplace_back(base, &row);
        }
    }
    for (const auto& [ownBase, row] : pairs) {
        row->test = SpeedUpTest::of(ownBase->runs, row->runs,
                                    repeating.value_or(repeatingOf(row->runs, static_cast<int>(pairs.size()))));
    }
}

} // namespace

std::string ArmRow::spec() const
{
    const Point& run = *runs.front();
    const std::string& method = run.label(Label::Spec).text();
    const auto depth = medianOf(runs, Metric::DraftDepth);
    if (!speculates(run) || !depth) {
        return method;
    }
    return fmt::format("{}{}x{}", method.empty() ? "draft" : method, contains(method, "-") ? " " : "",
                       readable(*depth));
}

int baselinessOf(const Point& run)
{
    if (speculates(run)) {
        return 0;
    }
    if (isNamedAsBase(run.label(Label::Arm).text())) {
        return 3;
    }
    return run.remarks.isFirstArm ? 2 : 1;
}

std::string_view describe(BaseReason reason)
{
    constexpr std::array reasons{"it comes first", "it does not speculate", "its plan or its table counts from it",
                                 "its name says so"};
    return reasons.at(static_cast<std::size_t>(reason));
}

std::vector<ArmRow> armsOf(const PointList& points, const std::optional<Repeating>& repeating)
{
    IgnoredTraits ignored;
    ignored.add(Label::Spec);
    std::vector<ArmSet> sets = setsOf(configurationsOf(points), ignored);
    // Named arms may differ in the deployment itself, as FP8 against BF16 does.
    const auto isANamedLoner = [](const ArmSet& set) {
        return set.size() == 1 && set.front().front()->labels.has(Label::Arm);
    };
    std::vector<PointList> loners;
    for (const ArmSet& set : sets) {
        if (isANamedLoner(set)) {
            loners.push_back(set.front());
        }
    }
    std::erase_if(sets, isANamedLoner);
    for (const Trait& trait : allTraits()) {
        if (trait.kind == Trait::Kind::Deployment || isAmong(trait.field, defaultSeriesFields())) {
            ignored.add(trait.field);
        }
    }
    std::ranges::move(setsOf(std::move(loners), ignored), std::back_inserter(sets));
    std::vector<ArmRow> rows;
    for (const ArmSet& set : sets) {
        std::ranges::move(rowsOfSet(set), std::back_inserter(rows));
    }
    testSpeedUps(rows, repeating);
    return rows;
}

} // namespace sweepscope
