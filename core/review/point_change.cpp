#include "core/review/point_change.h"

#include "core/analysis/recipe_join.h"
#include "core/model/canonical_names.h"
#include "core/recipes/file_kinds.h"
#include "core/support/digest.h"
#include "core/support/lists.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

bool offloads(std::string_view offload)
{
    return !isOneOf(offload, {"", "none", "off"});
}

SweepPoints plannedIn(const LintReport& report)
{
    SweepPoints points;
    for (const SweepBlock& curve : blocksOf(report)) {
        for (const Arm& arm : curve.block->isAccuracy ? std::span<const Arm>() : curve.block->arms) {
            // A recipe may run other loads than its search-space entry lists.
            std::set<int> loads;
            for (const Recipe& recipe : arm.recipes) {
                loads.insert(recipe.concurrencies.begin(), recipe.concurrencies.end());
            }
            if (loads.empty()) {
                loads.insert(arm.concurrencies.begin(), arm.concurrencies.end());
            }
            for (const int concurrency : loads) {
                points.push_back({curve, &arm, concurrency});
            }
        }
    }
    return points;
}

/// What its result would be labelled with. Without a master config, only its file tells it from others.
std::string placeOf(const SweepPoint& point)
{
    const Sweep& sweep = *point.curve.sweep;
    const Arm& arm = *point.arm;
    const std::string shape =
        arm.labels.empty() ? fmt::format("{} {}", sweep.name, arm.identity) : describe(arm.labels);
    return fmt::format("{} {} {} {} {} {} {} {} {}", sweep.modelPrefix, canonical::hardwareOfRunner(sweep.runner),
                       canonical::framework(sweep.framework), sweep.precision, point.curve.block->name,
                       arm.spec != "none", offloads(arm.offload), shape, point.concurrency);
}

struct Setup {
    /// What takes effect, as far as it can be read.
    std::uint64_t settings = 0;
    /// Its entry in the master config and its own recipe, as they are written.
    std::uint64_t own = 0;

    bool operator==(const Setup&) const = default;
};

Setup setupOf(const SweepPoint& point)
{
    const Sweep& sweep = *point.curve.sweep;
    Digest settings;
    settings.add(fmt::format("{} {}", sweep.image ? sweep.image->value : "", sweep.model));
    Digest own = settings;
    own.add(fmt::format("{} {}", sweep.runner, point.arm->identity));
    // A recipe that was only moved gives its arm another identity, and runs as before.
    settings.add(point.arm->recipes.empty() ? point.arm->identity : "");
    for (const Recipe& recipe : point.arm->recipes) {
        if (!isAmong(point.concurrency, recipe.concurrencies)) {
            continue;
        }
        const bool isScript = recipe.kind == Recipe::Kind::Script;
        own.add(isScript ? std::string_view(recipe.file->text()) : "");
        for (const auto& [key, at] : recipe.written.values) {
            if (!isOneOf(key, {"name", "benchmark.concurrencies", "benchmark.env.CONC_LIST"})) {
                const std::string setting = fmt::format("{}={}", key, at.value);
                settings.add(setting);
                // A script may take the settings of its model from a YAML file.
                if (!isScript || (at.file && isYamlName(at.file->path()))) {
                    own.add(setting);
                }
            }
        }
    }
    return {settings.value(), own.value()};
}

SweepPoints& listFor(const SweepPoint& point, const SweepPoints& earlier, PointChanges& changes)
{
    std::vector<Setup> setups;
    std::ranges::transform(earlier, std::back_inserter(setups), setupOf);
    const Setup now = setupOf(point);
    if (std::ranges::count(setups, now.settings, &Setup::settings) + std::ranges::count(setups, now.own, &Setup::own) ==
        0) {
        return earlier.empty() ? changes.added : changes.retuned;
    }
    return isAmong(now, setups) ? changes.kept : changes.edited;
}

/// A tree with no more of these points than a join looks at.
LintReport reportOfOnly(const SweepPoints& points, bool withOffload)
{
    const auto tree = std::make_shared<LintedTree>();
    for (const auto& [curve, arm, concurrency] : points) {
        if (offloads(arm->offload) != withOffload) {
            continue;
        }
        Sweep& sweep = tree->recipes.sweeps.emplace_back();
        sweep.modelPrefix = curve.sweep->modelPrefix;
        sweep.runner = curve.sweep->runner;
        sweep.precision = curve.sweep->precision;
        sweep.framework = curve.sweep->framework;
        Block& block = sweep.blocks.emplace_back();
        block.isl = curve.block->isl;
        block.osl = curve.block->osl;
        block.isAgentic = curve.block->isAgentic;
        Arm& only = block.arms.emplace_back();
        only.labels = arm->labels;
        only.spec = arm->spec;
        only.concurrencies = {concurrency};
    }
    LintReport report;
    report.trees.push_back(tree);
    return report;
}

} // namespace

std::string SweepPoint::name() const
{
    return fmt::format("{}{} at concurrency {} of {}", describe(arm->labels),
                       offloads(arm->offload) ? " with KV offload" : "", concurrency, curve.name());
}

PointChanges pointChanges(const LintReport& before, const LintReport& after, const std::vector<SweepBlock>& changed)
{
    const SweepPoints older = plannedIn(before);
    std::map<std::string, SweepPoints> olderAt;
    for (const SweepPoint& point : older) {
        olderAt[placeOf(point)].push_back(point);
    }
    PointChanges changes;
    std::set<std::string> places;
    for (const SweepPoint& point : plannedIn(after)) {
        const SweepPoints& earlier = olderAt[*places.insert(placeOf(point)).first];
        const bool isOfChanged = std::ranges::count(changed, point.curve.block, &SweepBlock::block) > 0;
        (isOfChanged ? listFor(point, earlier, changes) : changes.kept).push_back(point);
    }
    for (const SweepPoint& point : older) {
        if (places.insert(placeOf(point)).second) {
            changes.removed.push_back(point);
        }
    }
    return changes;
}

bool touches(const SweepPoints& points, const SweepBlock& curve)
{
    return std::ranges::any_of(points, [&curve](const SweepPoint& each) { return each.curve.block == curve.block; });
}

std::function<bool(const Point&)> measuresOneOf(const SweepPoints& points)
{
    // The tests point into the reports' trees, which the copies keep alive.
    const std::array reports{reportOfOnly(points, false), reportOfOnly(points, true)};
    return
        [reports, plain = hasRecipeIn(reports.front()), offloading = hasRecipeIn(reports.back())](const Point& point) {
            return offloads(point.label(Label::Offload).text()) ? offloading(point) : plain(point);
        };
}

} // namespace sweepscope
