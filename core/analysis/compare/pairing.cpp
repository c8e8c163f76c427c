#include "core/analysis/compare/pairing.h"

#include "core/analysis/compare/likeness.h"
#include "core/analysis/compare/pair_members.h"
#include "core/curves/panels.h"
#include "core/curves/repeats.h"
#include "core/support/lists.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sweepscope {
namespace {

/// The configurations of one side that share an identity.
struct Kin {
    Identity identity;
    std::vector<PointList> members;
    /// On the other side.
    std::vector<Kin*> fits = {};
    bool isPaired = false;

    const Point& sample() const { return *members.front().front(); }
};

std::vector<Kin> kinOf(const PointList& points, const IgnoredTraits& ignored)
{
    std::vector<Kin> all;
    std::map<Identity, std::size_t> places;
    for (PointList& runs : configurationsOf(points)) {
        const Identity identity = Identity::of(*runs.front(), ignored);
        const auto [place, isNew] = places.try_emplace(identity, all.size());
        (isNew ? all.emplace_back(Kin{identity, {}}) : all[place->second]).members.push_back(std::move(runs));
    }
    return all;
}

/// Lengths that come from measured means are never quite the same twice.
bool mayBeOneWorkload(const Kin& left, const Kin& right)
{
    const bool isLeftMeasured = hasMeasuredLengths(left.sample());
    if (!isLeftMeasured && !hasMeasuredLengths(right.sample())) {
        return mayBeOneScenario(left.sample(), right.sample());
    }
    const Point& measured = isLeftMeasured ? left.sample() : right.sample();
    const Point& other = isLeftMeasured ? right.sample() : left.sample();
    if (other.figures.has(Metric::MeanInputTokens)) {
        return !lengthsApart(left.members.front(), right.members.front());
    }
    return std::ranges::all_of(std::array{Metric::Isl, Metric::Osl}, [&](Metric length) {
        return Range{0.78, 1.1}.holds(measured.figures[length].value_or(0) / other.figures[length].value_or(-1));
    });
}

/// "Qwen/Qwen3-8B" may have been served from a folder "Qwen3-8B".
std::string modelNameOf(const Identity& identity)
{
    return lowercase(fileNameOf(identity[Label::Model].text()));
}

/// InferenceX's API may say only that it is on, where the run says to what.
bool mayBeOneOffload(const std::string& one, const std::string& other)
{
    return (one == "on" || other == "on") && one != "none" && other != "none";
}

/// A client that does not record failures counts only the requests that completed: 996 may be a burst of 1,000.
bool mayBeOneBurst(const Point& one, const Point& other)
{
    const auto mayHaveLost = [](const Point& smaller, const Point& larger) {
        return !smaller.figures.has(Metric::Failed) &&
               Range{0.95, 1}.holds(burstOf(smaller).value_or(0) / burstOf(larger).value_or(-1));
    };
    return one.bucket != Bucket::Direct && (mayHaveLost(one, other) || mayHaveLost(other, one));
}

bool mayBeTheSame(const Kin& left, const Kin& right)
{
    // From the end, where most differ. Models, caps and rates were matched before.
    for (std::size_t i = allTraits().size(); i-- > 0;) {
        const Field field = allTraits()[i].field;
        const Symbol one = left.identity.values[i];
        const Symbol other = right.identity.values[i];
        const bool mayAgree = one == other || one.empty() || other.empty() || field == Field(Label::Model) ||
                              (field == Field(Attribute::Workload) && mayBeOneWorkload(left, right)) ||
                              (field == Field(Metric::BatchSize) && mayBeOneBurst(left.sample(), right.sample())) ||
                              (field == Field(Label::Offload) && mayBeOneOffload(one.text(), other.text()));
        if (!mayAgree) {
            return false;
        }
    }
    return true;
}

/// Lists for each kin those of the other side that it does not contradict. The load must be the same: no cap is not
/// an unknown one.
void findFits(std::vector<Kin>& base, std::vector<Kin>& candidate)
{
    using LoadKey = std::tuple<Symbol, Symbol, Symbol, bool>;
    const auto loadKeyOf = [](const Kin& kin) {
        const Identity& own = kin.identity;
        return LoadKey(own[Attribute::Bucket], own[Metric::Concurrency], own[Metric::RequestRate],
                       own[Metric::BatchSize].empty());
    };
    using ByModel = std::map<std::string, std::vector<Kin*>>;
    std::map<LoadKey, ByModel> index;
    for (Kin& kin : candidate) {
        index[loadKeyOf(kin)][modelNameOf(kin.identity)].push_back(&kin);
    }
    for (Kin& kin : base) {
        const auto addFits = [&kin](const std::vector<Kin*>& others) {
            for (Kin* other : others) {
                if (mayBeTheSame(kin, *other)) {
                    kin.fits.push_back(other);
                    other->fits.push_back(&kin);
                }
            }
        };
        ByModel& models = index[loadKeyOf(kin)];
        if (const std::string model = modelNameOf(kin.identity); model.empty()) {
            std::ranges::for_each(models, addFits, &ByModel::value_type::second);
        } else {
            addFits(models[""]);
            addFits(models[model]);
        }
    }
}

Kin* partnerOf(const Kin& kin)
{
    const auto same = std::ranges::find(kin.fits, kin.identity, &Kin::identity);
    if (same != kin.fits.end()) {
        return *same;
    }
    return kin.fits.size() == 1 && kin.fits.front()->fits.size() == 1 ? kin.fits.front() : nullptr;
}

void addUnpaired(const std::vector<Kin>& all, std::vector<Unpaired>& list)
{
    for (const Kin& kin : all) {
        const bool isAmbiguous = !std::ranges::all_of(kin.fits, &Kin::isPaired);
        for (const PointList& runs : kin.isPaired ? std::span<const PointList>() : kin.members) {
            list.push_back({runs, isAmbiguous});
        }
    }
}

std::vector<std::string> valuesOf(const std::vector<Kin>& all, Field trait)
{
    std::set<std::string, decltype(&naturalLess)> values(naturalLess);
    for (const Kin& kin : all) {
        values.insert(kin.identity[trait].empty() ? "not recorded" : kin.identity[trait].text());
    }
    return {values.begin(), values.end()};
}

} // namespace

std::vector<PointList> configurationsOf(const PointList& points)
{
    std::vector<PointList> configurations;
    for (const PanelPoints& panel : groupIntoPanels(points)) {
        for (const auto& [key, members] : groupIntoSeries(panel.points, defaultSeriesFields())) {
            for (const PointList& runs : groupByConfiguration(members)) {
                std::ranges::stable_partition(configurations.emplace_back(newestOf(runs)), &Point::ok);
            }
        }
    }
    return configurations;
}

Pairing pairUp(const PointList& base, const PointList& candidate, const IgnoredTraits& ignored)
{
    std::vector<Kin> left;
    std::vector<Kin> right;
    forEachIndex(2, 1,
                 [&](std::size_t side) { (side == 0 ? left : right) = kinOf(side == 0 ? base : candidate, ignored); });
    findFits(left, right);
    Pairing pairing;
    for (Kin& kin : left) {
        if (Kin* partner = partnerOf(kin)) {
            pairMembers(kin.members, partner->members, pairing);
            kin.isPaired = partner->isPaired = true;
        }
    }
    addUnpaired(left, pairing.onlyBase);
    addUnpaired(right, pairing.onlyCandidate);
    return pairing;
}

Mismatch whyUnpaired(const PointList& base, const PointList& candidate, const IgnoredTraits& ignored)
{
    const std::vector<Kin> left = kinOf(base, ignored);
    const std::vector<Kin> right = kinOf(candidate, ignored);
    if (left.empty() || right.empty()) {
        return {fmt::format("the {} has no points", left.empty() ? "base" : "candidate")};
    }
    std::vector<std::string> differences;
    std::vector<std::string> ignorable;
    for (const auto& [field, kind] : allTraits()) {
        const auto own = valuesOf(left, field);
        const auto other = valuesOf(right, field);
        const bool isOpen =
            kind != Trait::Kind::Load && (isAmong("not recorded", own) || isAmong("not recorded", other));
        if (isOpen || std::ranges::find_first_of(own, other) != own.end()) {
            continue;
        }
        differences.push_back(fmt::format("{} ({} against {})",
                                          field == Field(Metric::BatchSize) ? "requests sent at once" : name(field),
                                          joinAtMost(own, 3), joinAtMost(other, 3)));
        const bool goesWithTopology = std::holds_alternative<Metric>(field) && isAmong("topology", ignorable);
        if (kind != Trait::Kind::Load && field != Field(Attribute::Workload) && !goesWithTopology) {
            ignorable.emplace_back(name(field));
        }
    }
    if (differences.empty()) {
        return {"no configuration of one side has exactly one counterpart in the other"};
    }
    return {"the sides differ in " + listed(differences), ignorable};
}

} // namespace sweepscope
