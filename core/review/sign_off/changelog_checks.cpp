#include "core/recipes/file_kinds.h"
#include "core/review/sign_off/checks.h"
#include "core/review/sign_off/rule_evidence.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::sign_off {
namespace {

/// Something whose change the changelog must name.
struct Topic {
    std::string_view name;
    /// A description with none of these words, nor the new value, does not speak of it.
    std::vector<std::string_view> words;
    std::set<std::string> (*valuesIn)(const SweepBlock&) = nullptr;
};

template <Measured setting>
std::set<std::string> settingsIn(const SweepBlock& curve)
{
    std::set<std::string> values;
    for (const Recipe* recipe : curve.block->recipes()) {
        if (const Effective* known = recipe->known(setting)) {
            values.insert(known->value);
        }
    }
    return values;
}

std::set<std::string> quantisationsIn(const SweepBlock& curve)
{
    std::set<std::string> values;
    for (const Recipe* recipe : curve.block->recipes()) {
        for (const Worker& worker : recipe->workers) {
            if (const auto at = recipe->written.effective(keyOf(worker.role, "quantization"), "the checkpoint's");
                at && at->basis != Location::Basis::Unresolved) {
                values.insert(at->value);
            }
        }
    }
    return values;
}

std::vector<Topic> topics()
{
    return {
        {"precision", {"precision"}, [](const SweepBlock& curve) { return std::set{curve.sweep->precision}; }},
        {"checkpoint", {"checkpoint", "weights"}, [](const SweepBlock& curve) { return std::set{curve.sweep->model}; }},
        {"quantisation", {"quant"}, quantisationsIn},
        {"KV-cache type", {"kv"}, settingsIn<Measured::KvCacheType>},
        {"speculation", {"specul", "spec-dec", "draft", "mtp"}, settingsIn<Measured::Speculation>}};
}

void addChangesOf(const SweepBlock& older, const SweepBlock& curve, const Submission& submission, Evidence& evidence)
{
    std::optional<std::string> description;
    for (const ChangelogEntry& entry : submission.changelog()) {
        if (entry.names(curve)) {
            description = fmt::format("{} {}", description.value_or(""), lowercase(entry.description));
        }
    }
    for (const Topic& topic : topics()) {
        const std::set<std::string> before = topic.valuesIn(older);
        std::vector<std::string> fresh;
        std::ranges::set_difference(topic.valuesIn(curve), before, std::back_inserter(fresh));
        if (fresh.empty() || before.empty()) {
            continue;
        }
        const std::string change = fmt::format("{} changes its {} from {} to {}", curve.name(), topic.name,
                                               listed({before.begin(), before.end()}), listed(fresh));
        if (!description) {
            evidence.add(State::Fails, change + ", and no new entry names it");
            continue;
        }
        const auto isSaid = [said = *description](std::string_view word) {
            return contains(said, lowercase(fileNameOf(word)));
        };
        const bool isMentioned = std::ranges::any_of(topic.words, isSaid) || std::ranges::any_of(fresh, isSaid);
        evidence.add(State::Open, change + (isMentioned ? ", which its entry mentions"
                                                        : ", which its entry does not seem to mention"));
    }
}

/// The rule reads these for every old point.
bool isReadByTheRule(const std::string& path)
{
    return isMasterConfig(path) || path.ends_with(".md") || fileNameOf(path) == "perf-changelog.yaml" ||
           (isYamlName(path) && contains(path, "recipes/"));
}

} // namespace

Evidence appendOnlyKept(const Submission& submission)
{
    if (std::ranges::none_of(submission.changelog(), &ChangelogEntry::isAppendOnly)) {
        return {State::Holds, "No new entry of the changelog is append-only"};
    }
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    Evidence evidence = findingsOf(submission, {"append-only"}, failingFrom(Severity::Error));
    for (const SweepBlock& curve : submission.curves()) {
        addUnread(curve, {}, evidence);
    }
    const auto& paths = submission.surroundings().paths;
    if (!paths) {
        evidence.add(State::NotChecked, "The changed files could not be listed");
    }
    for (const std::string& path : paths.value_or(std::vector<std::string>())) {
        if (!isReadByTheRule(path)) {
            evidence.add(State::Open, fmt::format("the edit of {} must reach only the new points", fileNameOf(path)));
        }
    }
    evidence.otherwise(State::Holds, "Every old point keeps its recipe and image");
    return evidence;
}

Evidence changelogNamesChanges(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    Evidence evidence;
    for (const SweepBlock& older : blocksOf(submission.base())) {
        const auto curve = std::ranges::find(submission.curves(), older.name(), &SweepBlock::name);
        if (curve != submission.curves().end()) {
            addChangesOf(older, *curve, submission, evidence);
        }
    }
    if (submission.changelog().empty()) {
        evidence.otherwise(State::Holds, "No such setting changes, and the changelog has no new entry");
    }
    evidence.otherwise(State::Open,
                       "No such setting of an existing curve changes. What the new entry says is not checked");
    return evidence;
}

} // namespace sweepscope::sign_off
