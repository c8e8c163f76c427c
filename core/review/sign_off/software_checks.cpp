#include "core/lint/established_hardware.h"
#include "core/model/canonical_names.h"
#include "core/model/image_name.h"
#include "core/review/sign_off/checks.h"
#include "core/review/sign_off/rule_evidence.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::sign_off {
namespace {

const Sweep* openSiblingIn(const LintReport& recipes, const Sweep& sweep)
{
    const std::vector<Sweep>& all = sweepsOf(recipes);
    const auto found = std::ranges::find_if(all, [&sweep](const Sweep& each) {
        return hasOpenEngine(each) && each.modelPrefix == sweep.modelPrefix &&
               canonical::hardwareOfRunner(each.runner) == canonical::hardwareOfRunner(sweep.runner);
    });
    return found == all.end() ? nullptr : &*found;
}

void addOrderOf(const Sweep& sweep, const Submission& submission, Evidence& evidence)
{
    if (const Sweep* older = openSiblingIn(submission.base(), sweep)) {
        evidence.add(State::Holds, fmt::format("{} follows {}", sweep.name, older->name));
    } else if (const Sweep* twin = openSiblingIn(submission.head(), sweep)) {
        evidence.add(State::Open, fmt::format("{} comes together with {}", sweep.name, twin->name));
    } else {
        const bool mayBeExempt = submission.isOfNewModel(sweep) || !isEstablishedHardware(sweep.runner);
        evidence.add(mayBeExempt ? State::Open : State::Fails,
                     fmt::format("{} has no vLLM or SGLang sweep before it{}", sweep.name,
                                 mayBeExempt ? ", which new hardware or a new model may excuse" : ""));
    }
}

std::set<std::string> imagesOf(const SweepBlock& curve)
{
    std::set<std::string> images;
    const auto add = [&images](const std::string& image) {
        if (!image.empty() && !isContainerAlias(image) && !isImageFile(image)) {
            images.insert(ImageName::parse(image).text());
        }
    };
    add(imageOf(*curve.sweep));
    for (const Recipe* recipe : curve.block->recipes()) {
        if (const Effective* container = recipe->known(Measured::Container)) {
            add(container->at.value);
        }
    }
    return images;
}

/// The branch, tag or commit that a line of a script has git check out; empty for any other line.
std::string_view referenceIn(std::string_view line)
{
    const auto words = split(line, " \t\r\"';");
    if (words.empty() || words.front().starts_with('#') || !isAmong("git", words)) {
        return {};
    }
    auto word = std::ranges::find_if(
        words, [](std::string_view each) { return isOneOf(each, {"checkout", "--branch", "-b"}); });
    word = word == words.end() ? word : std::ranges::find_if(word + 1, words.end(), [](std::string_view each) {
        return !each.starts_with('-');
    });
    return word == words.end() ? std::string_view() : *word;
}

bool isFixedReference(std::string_view reference)
{
    reference.remove_prefix(reference.starts_with('v') ? 1 : 0);
    return isCommitHash(reference) || (contains(reference, ".") && isDigit(reference.front()));
}

std::multiset<std::string> referencesIn(const LintReport& recipes, const std::string& path)
{
    const LintedTree& tree = *recipes.trees.front();
    const std::string text = path.starts_with(tree.repositoryPrefix)
                                 ? tree.source.tree->read(path.substr(tree.repositoryPrefix.size())).value_or("")
                                 : "";
    std::multiset<std::string> references;
    for (const std::string_view line : split(text, "\n")) {
        if (const std::string_view reference = referenceIn(line); !reference.empty() && !isFixedReference(reference)) {
            references.emplace(reference);
        }
    }
    return references;
}

/// A name may be a tag's, and a later line may pin what this one clones; so a person looks.
void addNewReferences(const Submission& submission, Evidence& evidence)
{
    for (const std::string& path : submission.surroundings().paths.value_or(std::vector<std::string>())) {
        if (!path.ends_with(".sh")) {
            continue;
        }
        std::multiset<std::string> older = referencesIn(submission.base(), path);
        for (const std::string& reference : referencesIn(submission.head(), path)) {
            if (older.extract(reference).empty()) {
                evidence.add(State::Open,
                             fmt::format("{} now checks out {}, which may move", fileNameOf(path), reference));
            }
        }
    }
}

} // namespace

Evidence upstreamImage(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    Evidence evidence =
        findingsOf(submission, {"image-publisher"}, [&](const Finding& finding, const SweepBlock& curve) {
            return finding.waiver || submission.isOfNewModel(*curve.sweep) ? State::Open : State::Fails;
        });
    std::vector<std::string> held;
    for (const auto& [sweep, block] : submission.curves()) {
        if (!isOneOf(sweep->framework, {"vllm", "sglang"}) || !isEstablishedHardware(sweep->runner)) {
            continue;
        }
        if (const std::string image = imageOf(*sweep); !image.empty() && !isImageFile(image)) {
            addOnce(held, ImageName::parse(image).repository);
        } else {
            evidence.add(State::NotChecked, fmt::format("{} does not say where its image is from", sweep->name));
        }
    }
    evidence.otherwise(State::Holds, held.empty()
                                         ? "No sweep under review is plain vLLM or SGLang on established hardware"
                                         : "They are from " + listed(held));
    return evidence;
}

Evidence openEngineFirst(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    Evidence evidence;
    for (const SweepBlock& curve : submission.curves()) {
        // A sweep that was only renamed adds no point.
        if (!hasOpenEngine(*curve.sweep) && submission.before(*curve.sweep) == nullptr &&
            touches(submission.review().planned.added, curve)) {
            addOrderOf(*curve.sweep, submission, evidence);
        }
    }
    evidence.otherwise(State::Holds, "The change adds no sweep of another engine");
    return evidence;
}

Evidence imagesExist(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    std::set<std::string> known;
    for (const SweepBlock& curve : blocksOf(submission.base())) {
        known.merge(imagesOf(curve));
    }
    std::vector<std::string> fresh;
    for (const SweepBlock& curve : submission.curves()) {
        for (const std::string& image : imagesOf(curve)) {
            if (known.insert(image).second) {
                fresh.push_back(image);
            }
        }
    }
    return fresh.empty() ? Evidence(State::Holds, "The change names no new image")
                         : Evidence(State::NotChecked, "No registry is asked for " + briefly(fresh));
}

Evidence versionsPinned(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    Evidence evidence = findingsOf(submission, {"unpinned-version"}, failingFrom(Severity::Warning));
    addNewReferences(submission, evidence);
    evidence.otherwise(State::Open, "Each image names one build, and no script newly checks out a branch. What the "
                                    "launchers checked out before is not judged");
    return evidence;
}

Evidence dispatchAccepted(const Submission& submission)
{
    const auto& paths = submission.surroundings().paths;
    if (!paths) {
        return {State::NotChecked, "The changed files could not be listed"};
    }
    std::vector<std::string> workflows;
    for (const std::string& path : *paths) {
        if (path.starts_with(".github/workflows/") && !path.ends_with(".md")) {
            workflows.emplace_back(fileNameOf(path));
        }
    }
    return workflows.empty() ? Evidence(State::Holds, "No commit changes a workflow")
                             : Evidence(State::Open, "Look at the events and secrets in " + briefly(workflows));
}

} // namespace sweepscope::sign_off
