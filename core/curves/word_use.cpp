#include "core/curves/word_use.h"

#include "core/curves/panels.h"
#include "core/curves/repeats.h"
#include "core/support/numbers.h"

#include <algorithm>
#include <set>

namespace sweepscope {
namespace {

struct Occurrence {
    const PlacedRun* run = nullptr;
    const Word* word = nullptr;
};
using Occurrences = std::vector<Occurrence>;

/// Runs that agree in something, and how many there are of each kind.
class Groups {
public:
    using Key = std::tuple<std::size_t, std::size_t, Symbol>;

    Groups(const PlacedRuns& runs, Key (*keyOf)(const PlacedRun&)) : m_keyOf(keyOf)
    {
        for (const PlacedRun& run : runs) {
            ++m_sizes[keyOf(run)];
        }
    }

    bool differWithin(const Occurrences& slot) const
    {
        std::map<Key, std::pair<Symbol, std::size_t>> seen;
        for (const auto& [run, word] : slot) {
            auto& [value, count] = seen.try_emplace(m_keyOf(*run), word->value, 0).first->second;
            if (value != word->value) {
                return true;
            }
            ++count;
        }
        return std::ranges::any_of(seen,
                                   [this](const auto& each) { return each.second.second < m_sizes.at(each.first); });
    }

private:
    Key (*m_keyOf)(const PlacedRun&);
    std::map<Key, std::size_t> m_sizes;
};

double sizeOfLoad(const Point& point)
{
    const auto& figures = point.figures;
    return figures[Metric::Concurrency].value_or(figures[Metric::RequestRate].value_or(burstOf(point).value_or(0)));
}

bool risesWithTheLoad(const Occurrences& slot)
{
    std::set<std::pair<double, double>> steps;
    for (const auto& [run, word] : slot) {
        steps.emplace(sizeOfLoad(*run->point), word->number);
    }
    const auto fails = [&steps](const auto& low, const auto& high) {
        return low.first >= high.first || low.second >= high.second ||
               (steps.size() < 3 && !nearlyEqual(low.first * high.second, high.first * low.second, 1e-6));
    };
    return steps.size() > 1 && std::ranges::adjacent_find(steps, fails) == steps.end();
}

/// 1, 2, 3, with perhaps one gone. Two alone may as well be GPUs, unless they are all that the names say.
bool countsUp(const Occurrences& slot, const WordUse& use)
{
    const Word& highest =
        *std::ranges::max_element(slot, {}, [](const Occurrence& each) { return each.word->number; })->word;
    const bool areWhole =
        std::ranges::all_of(slot, [](const Occurrence& each) { return asCount(each.word->number).has_value(); });
    const std::size_t values = use.values + (use.isInEveryRun ? 0 : 1);
    // Not the R1 of a model's name.
    if (highest.value.text().starts_with('r')) {
        return areWhole && (use.values > 1 || highest.number > 1) && highest.number <= static_cast<double>(values + 1);
    }
    return areWhole && highest.number <= static_cast<double>(values) && (values > 2 || highest.standsAlone);
}

WordUse spreadOf(const Occurrences& slot, std::size_t runCount)
{
    std::map<Symbol, std::set<std::size_t>> loadsByValue;
    std::map<std::size_t, std::set<Symbol>> valuesByLoad;
    WordUse use{slot.front().word->kind};
    for (const auto& [run, word] : slot) {
        loadsByValue[word->value].insert(run->load);
        valuesByLoad[run->load].insert(word->value);
        use.kind = std::min(use.kind, word->kind);
    }
    use.values = loadsByValue.size();
    use.loads = valuesByLoad.size();
    use.isInEveryRun = slot.size() == runCount;
    // Values that are the only one of their load, and that no other load has, as where 10 requests are sent for each
    // user.
    const auto ofOneLoad = std::ranges::count_if(loadsByValue, [&](const auto& each) {
        return each.second.size() == 1 && valuesByLoad[*each.second.begin()].size() == 1;
    });
    const auto ofCurves = std::ranges::count_if(
        loadsByValue, [&](const auto& each) { return each.second.size() > 1 && 2 * each.second.size() >= use.loads; });
    use.isScattered = use.loads > 1 && (ofCurves == 0 || ofOneLoad > ofCurves);
    use.risesWithTheLoad = use.isScattered && risesWithTheLoad(slot);
    const auto isAnId = [](const Occurrence& each) { return each.word->kind == Word::Kind::Id; };
    // One in ten of a job's numbers is round.
    const bool areIds = 2 * static_cast<std::size_t>(std::ranges::count_if(slot, isAnId)) > slot.size();
    use.numbersTheRuns = use.kind == Word::Kind::RunNumber || use.kind == Word::Kind::TimeStamp ||
                         (use.kind == Word::Kind::Counter && countsUp(slot, use)) ||
                         (areIds && (use.isScattered || (use.loads == 1 && slot.front().word->number > 0)));
    return use;
}

} // namespace

std::vector<std::vector<std::vector<Point*>>> groupByLabelsAndPanel(std::vector<Point>& points,
                                                                    const std::vector<Label>& labels)
{
    std::map<std::pair<Bucket, std::vector<Symbol>>, std::map<PanelKey, std::vector<Point*>>> groups;
    std::vector<Symbol> values(labels.size());
    for (Point& point : points) {
        std::ranges::transform(labels, values.begin(), [&point](Label label) { return point.label(label); });
        if (point.bucket != Bucket::Correctness) {
            groups[{point.bucket, values}][panelOf(point)].push_back(&point);
        }
    }
    std::vector<std::vector<std::vector<Point*>>> all;
    for (auto& [key, panels] : groups) {
        auto& own = all.emplace_back();
        for (auto& [panel, members] : panels) {
            own.push_back(std::move(members));
        }
    }
    return all;
}

PlacedRuns placeRuns(const std::vector<Point*>& points)
{
    std::map<OfferedLoad, std::size_t> loads;
    std::map<Deployment, std::size_t> deployments;
    PlacedRuns runs;
    runs.reserve(points.size());
    for (Point* point : points) {
        runs.push_back({point, loads.try_emplace(loadOf(*point), loads.size()).first->second,
                        deployments.try_emplace(deploymentOf(*point), deployments.size()).first->second});
    }
    return runs;
}

std::map<Symbol, WordUse> usesOfWords(const PlacedRuns& runs, const WordsOfRun& wordsOf)
{
    std::map<Symbol, Occurrences> slots;
    for (const PlacedRun& run : runs) {
        for (const Word& word : wordsOf(run)) {
            slots[word.slot].push_back({&run, &word});
        }
    }
    const Groups loads(runs, [](const PlacedRun& run) { return Groups::Key(run.load, 0, {}); });
    const Groups deployments(runs, [](const PlacedRun& run) { return Groups::Key(0, run.deployment, {}); });
    const Groups configurations(runs, [](const PlacedRun& run) { return Groups::Key(run.load, run.deployment, {}); });
    const Groups days(runs,
                      [](const PlacedRun& run) { return Groups::Key(run.load, 0, run.point->label(Label::Date)); });
    std::map<Symbol, WordUse> uses;
    for (const auto& [slot, occurrences] : slots) {
        WordUse& use = uses[slot] = spreadOf(occurrences, runs.size());
        if (!use.isConstant() && loads.differWithin(occurrences)) {
            use.differsAtALoad = true;
            use.differsInAConfiguration = configurations.differWithin(occurrences);
            use.differsOnADay = days.differWithin(occurrences);
            use.followsTheDeployment = !deployments.differWithin(occurrences);
        }
    }
    return uses;
}

} // namespace sweepscope
