#include "core/recipes/labels/misfit.h"

#include "core/recipes/labels/facts.h"
#include "core/recipes/labels/model_names.h"
#include "core/recipes/labels/name_claims.h"
#include "core/recipes/labels/role_fit.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

/// Nothing where the two cannot be compared.
using Agreement = std::optional<bool>;

Agreement equal(std::string_view label, std::string_view actual)
{
    return label == actual;
}

Agreement bothOrNeither(std::string_view label, std::string_view actual)
{
    return isOneOf(label, {"none", "off"}) == isOneOf(actual, {"none", "off"});
}

/// "8k" is about 8000 or 8192.
Agreement sameLength(std::string_view label, std::string_view actual)
{
    const auto tokens = parseNumber(actual);
    const auto number = parseNumber(label.substr(0, label.find('k')));
    if (!tokens || !number) {
        return std::nullopt;
    }
    return label.ends_with('k') ? *tokens >= *number * 950 && *tokens <= *number * 1075 : label == actual;
}

/// By what `kindOf` makes of each, unless it makes nothing of one.
template <auto kindOf>
Agreement sameKind(std::string_view label, std::string_view actual)
{
    const auto labelled = kindOf(label);
    const auto real = kindOf(actual);
    return labelled.empty() || real.empty() ? Agreement() : labelled == real;
}

/// A name may run the size into the version, as "qwen332b" does, or lose its point, as "0_6b" does.
Agreement sameSize(std::string_view label, std::string_view checkpoint)
{
    const std::string size = modelSizeIn(checkpoint);
    if (size.empty()) {
        return std::nullopt;
    }
    return label.ends_with(size) || size.ends_with(fmt::format(".{}", label));
}

Agreement startsWithLabel(std::string_view label, std::string_view actual)
{
    return actual.starts_with(label);
}

struct Yardstick {
    std::string_view noun;
    Agreement (*agree)(std::string_view label, std::string_view actual);
    /// The label need only be true of one of the things that run.
    bool needsOnlyOne = false;
};

const Yardstick& yardstickOf(Subject subject)
{
    static const std::map<Subject, Yardstick> table{
        {Subject::Speculation, {"speculation", bothOrNeither}},
        {Subject::DraftLength, {"the draft length", equal}},
        {Subject::Checkpoint, {"the checkpoint", isSameCheckpoint}},
        {Subject::RequestedModel, {"the model", isSameCheckpoint, true}},
        {Subject::ModelPrefix, {"the model", abbreviatesCheckpoint}},
        {Subject::ModelSize, {"the model", sameSize}},
        {Subject::Deployment, {"the deployment", equal}},
        {Subject::Precision, {"the precision", sameKind<precisionIn>}},
        {Subject::Hardware, {"the hardware", sameKind<hardwareIn>}},
        {Subject::Engine, {"the engine", sameKind<engineIn>}},
        {Subject::Dataset, {"the dataset", startsWithLabel}},
        {Subject::Offloading, {"KV offloading", bothOrNeither}},
        {Subject::DecodeContext, {"dcp-size", equal}},
        {Subject::PrefillContext, {"pcp-size", equal}},
        {Subject::Gpus, {"the number of GPUs", equal}},
        {Subject::WorkerGpus, {"a worker's number of GPUs", equal}},
        {Subject::WorkerRanks, {"a worker's number of GPUs", equal}},
        {Subject::Topology, {"tp", equal, true}},
        {Subject::Isl, {"isl", sameLength}},
        {Subject::Osl, {"osl", sameLength}},
        {Subject::RangeRatio, {"the range ratio", equal}},
        {Subject::Concurrency, {"the concurrency", equal, true}},
    };
    return table.at(subject);
}

std::string_view whoSays(const Claim& label)
{
    if (label.subject == Subject::RequestedModel || label.subject == Subject::Deployment) {
        return "the client asks for";
    }
    if (label.at.isDefault()) {
        return "its label is by default";
    }
    return label.weight == Severity::Warning ? "its name says" : "its label says";
}

std::string sentenceOf(const Claim& label, const Claim& fact)
{
    const std::string role =
        label.role && label.role != EngineRole::Aggregated ? fmt::format(" in {}", name(*label.role)) : "";
    std::string text = fmt::format("{}{} is {}, but {} {}", yardstickOf(label.subject).noun, role, fact.value,
                                   whoSays(label), label.value);
    const auto counted = parseNumber(label.value);
    if (const auto used = parseNumber(fact.value); label.subject == Subject::Gpus && used && counted && *counted > 0) {
        text += fmt::format(", which shows {} times the true throughput per GPU", readable(*used / *counted));
    }
    return text;
}

/// An agentic curve pools its speculation, so one recipe may draft at low loads only, and keep its label.
bool stopsDrafting(const Recipe& recipe, const Block& block)
{
    return block.isAgentic && !recipe.speculates() &&
           std::ranges::any_of(block.recipes(), [&recipe](const Recipe* other) {
               return other->file == recipe.file && other->speculates();
           });
}

void addMisfits(const Claim& label, const std::vector<Claim>& facts, const Recipe* recipe, std::vector<Misfit>& misfits)
{
    const Yardstick& yardstick = yardstickOf(label.subject);
    const auto agreement = [&](const Claim& fact) {
        return fact.subject == label.subject && fact.at != label.at ? yardstick.agree(label.value, fact.value)
                                                                    : Agreement();
    };
    if (yardstick.needsOnlyOne &&
        std::ranges::any_of(facts, [&](const Claim& fact) { return agreement(fact) == true; })) {
        return;
    }
    for (const Claim& fact : facts) {
        if (agreement(fact) == false) {
            misfits.push_back({label.subject,
                               recipe,
                               sentenceOf(label, fact),
                               {fact.at, label.at},
                               std::max(label.weight, fact.weight)});
            return;
        }
    }
}

/// One wrong factor is one finding: of the count where that divides the throughput of a whole deployment.
void keepOneOnGpus(const Block& block, std::vector<Misfit>& misfits)
{
    const auto isOfCount = [](const Misfit& misfit) { return misfit.subject == Subject::Gpus; };
    if (block.isAgentic && std::ranges::any_of(misfits, isOfCount)) {
        std::erase_if(misfits, [](const Misfit& misfit) { return misfit.countsGpus; });
    } else if (std::ranges::any_of(misfits, &Misfit::countsGpus)) {
        std::erase_if(misfits, isOfCount);
    }
}

} // namespace

std::vector<Misfit> misfitsOf(const Arm& arm, const Block& block, const std::vector<Subject>& subjects)
{
    const bool isOfShape = isAmong(Subject::Topology, subjects) || isAmong(Subject::Gpus, subjects);
    std::vector<const Claim*> labels;
    std::vector<Misfit> misfits;
    for (const Claim& label : arm.claims) {
        if (isAmong(label.subject, subjects) || (isOfShape && label.subject == Subject::Gpus)) {
            labels.push_back(&label);
            addMisfits(label, arm.given, nullptr, misfits);
        }
    }
    for (const Recipe& recipe : arm.recipes) {
        std::vector<Misfit> own = isOfShape ? roleMisfitsOf(arm, recipe) : std::vector<Misfit>();
        for (const Claim* label : labels) {
            addMisfits(*label, factsOn(*label, recipe), &recipe, own);
        }
        for (const Claim& label : recipe.claims) {
            if (isAmong(label.subject, subjects)) {
                addMisfits(label, factsOn(label, recipe), &recipe, own);
            }
        }
        for (Misfit& misfit : own) {
            misfit.severity = misfit.subject == Subject::Speculation && stopsDrafting(recipe, block) ? Severity::Note
                                                                                                     : misfit.severity;
        }
        keepOneOnGpus(block, own);
        moveAll(own, misfits);
    }
    std::erase_if(misfits, [&subjects](const Misfit& misfit) { return !isAmong(misfit.subject, subjects); });
    return misfits;
}

void shareClaims(const std::vector<Claim>& claims, std::span<Arm> arms)
{
    for (const Claim& label : claims) {
        const auto bearsOut = [&label](const Arm& arm) {
            return std::ranges::any_of(arm.recipes, [&](const Recipe& recipe) {
                std::vector<Misfit> misfits;
                addMisfits(label, arm.given, nullptr, misfits);
                addMisfits(label, factsOn(label, recipe), &recipe, misfits);
                return misfits.empty();
            });
        };
        for (Arm& arm : std::ranges::any_of(arms, bearsOut) ? std::span<Arm>() : arms) {
            arm.claims.push_back(label);
        }
    }
}

} // namespace sweepscope
