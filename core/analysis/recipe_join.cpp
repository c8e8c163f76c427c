#include "core/analysis/recipe_join.h"

#include "core/curves/spellings.h"
#include "core/model/canonical_names.h"
#include "core/model/image_name.h"
#include "core/model/workload.h"
#include "core/recipes/labels/role_fit.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

struct Candidate {
    const Sweep* sweep = nullptr;
    const Block* block = nullptr;
    const Arm* arm = nullptr;
    const Recipe* recipe = nullptr;
};

/// By hardware, precision and concurrency.
using Index = std::map<std::tuple<std::string, std::string, int>, std::vector<Candidate>>;

void addArm(const Sweep& sweep, const Block& block, const Arm& arm, Index& index)
{
    const auto add = [&](const std::vector<int>& concurrencies, const Recipe* recipe) {
        for (const int concurrency : std::set(concurrencies.begin(), concurrencies.end())) {
            index[{canonical::hardwareOfRunner(sweep.runner), canonical::precision(sweep.precision), concurrency}]
                .push_back({&sweep, &block, &arm, recipe});
        }
    };
    for (const Recipe& recipe : arm.recipes) {
        add(recipe.concurrencies, &recipe);
    }
    if (arm.recipes.empty()) {
        add(arm.concurrencies, nullptr);
    }
}

Index indexOf(const LintReport& report)
{
    Index index;
    for (const auto& tree : report.trees) {
        if (!tree->snapshot.empty()) {
            continue;
        }
        for (const Sweep& sweep : tree->recipes.sweeps) {
            for (const Block& block : sweep.blocks) {
                for (const Arm& arm : block.arms) {
                    addArm(sweep, block, arm, index);
                }
            }
        }
    }
    return index;
}

bool fitsRole(const Role& role, const RoleLabel& label)
{
    const auto fits = [](std::optional<int> recorded, const Count& count) {
        return recorded.value_or(count.value) == count.value;
    };
    // The API gives a single node 0 workers.
    return (role.workers == 0 || fits(role.workers, label.workers)) && fits(role.tp, label.tp) &&
           fits(role.ep, label.ep) && fits(role.pp, label.pp) &&
           (!role.tp || role.dpAttention == (label.dpAttention.value != 0));
}

/// Without a master config, the point's labels are held against the recipe itself.
bool fitsRecipe(const Topology& topology, const Recipe& recipe)
{
    Arm labelled;
    const auto add = [&labelled](EngineRole kind, const Role& role) {
        const auto count = [](std::optional<int> value) { return Count{std::max(value.value_or(1), 1), {}}; };
        labelled.labels.push_back({kind,
                                   count(role.workers),
                                   count(role.tp),
                                   count(role.ep),
                                   count(role.pp),
                                   count(role.pcp),
                                   {role.dpAttention ? 1 : 0, {}}});
    };
    if (topology.prefill) {
        add(EngineRole::Prefill, *topology.prefill);
    }
    add(topology.prefill ? EngineRole::Decode : EngineRole::Aggregated, topology.decode);
    return recipe.worker(labelled.labels.back().role) != nullptr && roleMisfitsOf(labelled, recipe).empty();
}

bool fitsTopology(const Topology& topology, const Candidate& candidate)
{
    const std::vector<RoleLabel>& labels = candidate.arm->labels;
    if (!topology.decode.tp) {
        return false;
    }
    if (labels.empty()) {
        return candidate.recipe != nullptr && fitsRecipe(topology, *candidate.recipe);
    }
    if (topology.prefill) {
        return labels.size() == 2 && fitsRole(*topology.prefill, labels.front()) &&
               fitsRole(topology.decode, labels.back());
    }
    return labels.size() == 1 && fitsRole(topology.decode, labels.front());
}

bool fitsSeries(const Point& point, const Candidate& candidate)
{
    const Sweep& sweep = *candidate.sweep;
    const std::string& model = point.label(Label::Model).text();
    const std::string& framework = point.label(Label::Framework).text();
    const std::string& spec = point.label(Label::Spec).text();
    if (!sweep.modelPrefix.empty()) {
        return isSameModel(model, canonical::modelOfPrefix(sweep.modelPrefix)) &&
               framework == canonical::framework(sweep.framework) &&
               (spec.empty() || (spec == "none") == (candidate.arm->spec == "none"));
    }
    // A loose recipe names a checkpoint and an engine, and no frontend.
    const std::string own = canonical::modelOfCheckpoint(sweep.model);
    return candidate.recipe != nullptr && !own.empty() && !sweep.framework.empty() &&
           framework.ends_with(sweep.framework) &&
           (isSameModel(model, own) || canonical::modelOfCheckpoint(point.label(Label::Checkpoint).text()) == own) &&
           (spec.empty() || (spec != "none") == candidate.recipe->speculates());
}

bool fits(const Point& point, const Candidate& candidate)
{
    const Workload workload = workloadOf(point);
    const Block& block = *candidate.block;
    const bool fitsLengths = block.isAgentic ? contains(workload.scenario.text(), "agentic")
                                             : block.isl && block.osl && workload.isl == block.isl->value &&
                                                   workload.osl == block.osl->value;
    return fitsLengths && fitsSeries(point, candidate) && fitsTopology(point.topology, candidate);
}

bool hasOtherImage(const Point& point, const Sweep& sweep)
{
    const std::string& image = point.label(Label::Image).text();
    return !image.empty() && sweep.image && !ImageName::parse(image).isSameAs(ImageName::parse(sweep.image->value));
}

/// Arms may differ in nothing but offloading, and sweeps in nothing but their image.
void narrow(const Point& point, std::vector<Candidate>& candidates)
{
    const auto prefer = [&candidates](const auto& test) {
        if (std::ranges::any_of(candidates, test)) {
            std::erase_if(candidates, std::not_fn(test));
        }
    };
    const auto isOff = [](std::string_view offload) { return isOneOf(offload, {"none", "off"}); };
    if (const std::string& offload = point.label(Label::Offload).text(); !offload.empty()) {
        prefer([&](const Candidate& each) { return isOff(offload) == isOff(each.arm->offload); });
        prefer([&](const Candidate& each) { return offload == each.arm->offload; });
    }
    prefer([&point](const Candidate& each) { return !hasOtherImage(point, *each.sweep); });
    // The same arm, listed twice, is no ambiguity.
    const auto repeats = std::ranges::unique(candidates, [](const Candidate& a, const Candidate& b) {
        return a.block == b.block && a.arm->identity == b.arm->identity && a.arm != b.arm;
    });
    candidates.erase(repeats.begin(), repeats.end());
}

RecipeJoin joinOf(const Point& point, const std::vector<Candidate>& candidates)
{
    RecipeJoin join;
    if (candidates.size() == 1) {
        const Candidate& only = candidates.front();
        return {only.sweep, only.block, only.recipe, {}, hasOtherImage(point, *only.sweep), {}};
    }
    for (const Candidate& each : candidates) {
        join.candidates.push_back(
            fmt::format("{} of {}", each.recipe ? each.recipe->name() : each.arm->at.value, each.sweep->name));
    }
    return join;
}

std::optional<RecipeJoin> findJoin(const Point& point, const Index& index)
{
    const auto found = index.find({point.label(Label::Hardware).text(), point.label(Label::Precision).text(),
                                   asCount(point.figures[Metric::Concurrency]).value_or(0)});
    if (found == index.end()) {
        return std::nullopt;
    }
    std::vector<Candidate> candidates;
    std::ranges::copy_if(found->second, std::back_inserter(candidates),
                         [&](const Candidate& each) { return fits(point, each); });
    narrow(point, candidates);
    return candidates.empty() ? std::nullopt : std::optional(joinOf(point, candidates));
}

} // namespace

void joinRecipes(std::vector<Point>& points, LintReport& report)
{
    if (points.empty() || report.trees.empty()) {
        return;
    }
    const Index index = indexOf(report);
    std::map<const Recipe*, std::vector<Finding*>> findings;
    for (Finding& finding : report.findings) {
        for (const Recipe* recipe : finding.recipes) {
            findings[recipe].push_back(&finding);
        }
    }
    for (Point& point : points) {
        // A point from a snapshot keeps the recipe that it was saved with.
        auto join = point.join ? *point.join : findJoin(point, index);
        if (!join) {
            continue;
        }
        for (Finding* finding : findings[join->recipe]) {
            finding->points.push_back(point.id);
            join->findings.push_back(finding);
        }
        point.join = std::make_shared<const RecipeJoin>(std::move(*join));
    }
}

std::function<bool(const Point&)> hasRecipeIn(const LintReport& report)
{
    return [index = indexOf(report)](const Point& point) { return findJoin(point, index).has_value(); };
}

} // namespace sweepscope
