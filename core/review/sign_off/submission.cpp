#include "core/review/sign_off/submission.h"

#include "core/recipes/file_kinds.h"
#include "core/recipes/labels/name_claims.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "core/support/yaml/parser.h"

namespace sweepscope::sign_off {
namespace {

std::vector<std::string> scalarsIn(const yaml::Node& node)
{
    std::vector<std::string> texts;
    if (node.isScalar()) {
        texts.push_back(node.text);
    }
    for (const yaml::NodePtr& item : node.items) {
        texts.push_back(item->text);
    }
    return texts;
}

std::vector<ChangelogEntry> entriesIn(const std::string& text)
{
    const yaml::NodePtr root = yaml::parse(text, {}).value_or(nullptr);
    std::vector<ChangelogEntry> entries;
    for (const yaml::NodePtr& item : root ? root->items : std::vector<yaml::NodePtr>()) {
        const auto isOn = [&item](std::string_view key) { return parseBool((*item)[key].text) == true; };
        entries.push_back({scalarsIn((*item)["config-keys"]), scalarsIn((*item)["scenario-type"]),
                           join(scalarsIn((*item)["description"]), " "), isOn("append-only"),
                           isOn("evals-only") || isOn("all-evals")});
    }
    return entries;
}

const LintReport& orEmpty(const std::optional<LintReport>& recipes)
{
    static const LintReport none;
    return recipes ? *recipes : none;
}

bool isJoinedTo(const Point& point, const SweepBlock& curve)
{
    // By name, as the results may be joined to the recipes of an earlier commit.
    return point.join && point.join->block != nullptr && point.join->sweep->name == curve.sweep->name &&
           point.join->block->name == curve.block->name;
}

} // namespace

bool ChangelogEntry::names(const SweepBlock& curve) const
{
    const auto isItsScenario = [&curve](const std::string& scenario) {
        return contains(scenario, "agentic") == curve.block->isAgentic;
    };
    return std::ranges::any_of(sweeps, [&](const std::string& glob) { return matchesGlob(curve.sweep->name, glob); }) &&
           (scenarios.empty() || std::ranges::any_of(scenarios, isItsScenario));
}

Submission::Submission(const Review& review) : m_review(&review)
{
    if (!review.headRecipes) {
        return;
    }
    if (isInferencex()) {
        m_changelog = newEntries();
    }
    for (const SweepBlock& curve : blocksOf(head())) {
        if (std::ranges::count(review.changed, curve.block, &SweepBlock::block) > 0 || isEntered(curve) ||
            std::ranges::any_of(review.points, [&curve](const Point* each) { return isJoinedTo(*each, curve); })) {
            m_curves.push_back(curve);
        }
    }
}

std::vector<ChangelogEntry> Submission::newEntries() const
{
    const std::string older = fileIn(base(), "perf-changelog.yaml").value_or("");
    const std::string newer = fileIn(head(), "perf-changelog.yaml").value_or("");
    if (older == newer) {
        return {};
    }
    std::multiset<std::pair<std::vector<std::string>, std::string>> known;
    for (const ChangelogEntry& entry : entriesIn(older)) {
        known.emplace(entry.sweeps, entry.description);
    }
    std::vector<ChangelogEntry> entries = entriesIn(newer);
    std::erase_if(entries, [&known](const ChangelogEntry& entry) {
        return !known.extract(std::pair(entry.sweeps, entry.description)).empty();
    });
    return entries;
}

const Surroundings& Submission::surroundings() const
{
    static const Surroundings none;
    const std::optional<Surroundings>& known = m_review->surroundings;
    return known ? *known : none;
}

const LintReport& Submission::base() const
{
    return orEmpty(m_review->baseRecipes);
}

const LintReport& Submission::head() const
{
    return orEmpty(m_review->headRecipes);
}

std::optional<Evidence> Submission::withoutCurves() const
{
    if (!m_review->headRecipes || m_review->breaksARecipe) {
        return Evidence(State::NotChecked, "The recipes could not be read");
    }
    if (m_curves.empty()) {
        return Evidence(State::NotChecked, "No recipe changed, or is joined to a result");
    }
    return std::nullopt;
}

std::optional<Evidence> Submission::withoutResultsOrCurves() const
{
    if (m_review->results.points.empty() && m_review->results.evals.empty()) {
        return Evidence(State::NotChecked, "There are no results");
    }
    return withoutCurves();
}

bool Submission::isEnteredAs(bool ChangelogEntry::* flag, const SweepBlock& curve) const
{
    return std::ranges::any_of(m_changelog,
                               [&](const ChangelogEntry& each) { return each.*flag && each.names(curve); });
}

bool Submission::isEntered(const SweepBlock& curve) const
{
    return std::ranges::any_of(m_changelog, [&curve](const ChangelogEntry& each) { return each.names(curve); });
}

bool Submission::asksForResults(const SweepBlock& curve) const
{
    const PointChanges& planned = m_review->planned;
    return touches(planned.added, curve) || touches(planned.retuned, curve) ||
           (touches(planned.edited, curve) && isEntered(curve));
}

bool Submission::isBystander(const SweepBlock& curve) const
{
    return !asksForResults(curve) && !isEntered(curve) && resultsOf(curve).empty();
}

PointList Submission::resultsOf(const SweepBlock& curve) const
{
    PointList results;
    for (const Point& point : m_review->results.points) {
        if (point.ok() && isJoinedTo(point, curve)) {
            results.push_back(&point);
        }
    }
    return results;
}

std::optional<std::string> Submission::whyResultsMayCome() const
{
    for (const FetchManifest& fetch : m_review->results.fetches) {
        const FetchedRun run = fetch.run.value_or(FetchedRun());
        if (run.isGoing || run.isLaterGoing) {
            return run.isGoing ? "the run is still going" : "a later run is still going";
        }
        if (run.isPartial) {
            return "not all of the run was fetched";
        }
    }
    if (!m_review->results.problems.empty()) {
        return "not all results could be read";
    }
    return std::nullopt;
}

bool Submission::isOfNewModel(const Sweep& sweep) const
{
    return std::ranges::count(sweepsOf(base()), sweep.modelPrefix, &Sweep::modelPrefix) == 0;
}

const Sweep* Submission::before(const Sweep& sweep) const
{
    const std::vector<Sweep>& all = sweepsOf(base());
    const auto found = std::ranges::find(all, sweep.name, &Sweep::name);
    return found == all.end() ? nullptr : &*found;
}

std::optional<std::string> Submission::fileIn(const LintReport& recipes, const std::string& path) const
{
    if (recipes.trees.empty()) {
        return std::nullopt;
    }
    const std::vector<Sweep>& sweeps = sweepsOf(sweepsOf(recipes).empty() ? head() : recipes);
    const auto text =
        recipes.trees.front()->source.tree->read((sweeps.empty() ? "" : checkoutOf(sweeps.front().origin)) + path);
    return text ? std::optional(*text) : std::nullopt;
}

const std::vector<Sweep>& sweepsOf(const LintReport& recipes)
{
    static const std::vector<Sweep> none;
    return recipes.trees.empty() ? none : recipes.trees.front()->recipes.sweeps;
}

std::string imageOf(const Sweep& sweep)
{
    return sweep.image ? sweep.image->value : "";
}

bool hasOpenEngine(const Sweep& sweep)
{
    return isOneOf(engineIn(sweep.framework), {"vllm", "sglang"});
}

} // namespace sweepscope::sign_off
