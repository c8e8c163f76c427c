#include "core/lint/coverage.h"

#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace sweepscope {
namespace {

/// Whether a rule needs the value, besides the measured settings.
bool isNeeded(std::string_view key)
{
    return isOneOf(key.substr(key.find('.') + 1),
                   {"tensor-parallel-size", "data-parallel-size", "expert-parallel-size", "enable-dp-attention",
                    "enable-expert-parallel", "max-model-len", "concurrencies"});
}

void addUnresolved(const Recipe& recipe, std::vector<Omission>& omissions)
{
    const auto note = [&omissions](const Location& at) {
        if (at.basis == Location::Basis::Unresolved) {
            addOnce(omissions, {fmt::format("{} at {}:{}", at.setting, at.file->path(), at.position.line),
                                "a script works a setting out at run time"});
        }
    };
    for (const auto& [setting, effective] : recipe.settings) {
        // A tokenizer is a path that mostly follows the model.
        if (setting != Measured::CustomTokenizer) {
            note(effective.at);
        }
    }
    for (const auto& [key, at] : recipe.written.values) {
        // In YAML, it is a launcher that rewrites it, which has been said.
        if (recipe.kind != Recipe::Kind::SrtSlurm && at.basis == Location::Basis::Unresolved && isNeeded(key)) {
            note(at);
        }
    }
}

void addUnknowns(const Arm& arm, const Recipe& recipe, std::vector<Omission>& omissions)
{
    const std::string& path = recipe.file->path();
    if (recipe.workers.empty() || recipe.workers.size() < arm.labels.size()) {
        addOnce(omissions, {"the server of " + path, "no server that is known is started"});
    } else if (recipe.engine == Engine::Other) {
        addOnce(omissions, {"the server of " + path, "the flags of its engine are not known"});
    }
    if (recipe.client == Client::Unknown && recipe.kind != Recipe::Kind::Serving) {
        addOnce(omissions, {"the client of " + path, recipe.written.sections.contains("benchmark")
                                                         ? "the defaults of its client are not known"
                                                         : "no client that is known is started"});
    }
    if (recipe.kind != Recipe::Kind::SrtSlurm || arm.omissions.empty()) {
        addUnresolved(recipe, omissions);
    }
}

std::vector<Omission> omissionsOf(const Sweep& sweep, const Block& block, const Arm& arm, const ArmOmissions& ofRules)
{
    std::vector<Omission> omissions = arm.omissions;
    omissions.insert(omissions.end(), sweep.omissions.begin(), sweep.omissions.end());
    for (const Recipe& recipe : block.isAccuracy ? std::span<const Recipe>() : arm.recipes) {
        addUnknowns(arm, recipe, omissions);
    }
    for (const auto& [of, omission] : ofRules) {
        if (of == &arm) {
            addOnce(omissions, omission);
        }
    }
    return omissions;
}

} // namespace

Coverage& Coverage::operator+=(const Coverage& other)
{
    checked += other.checked;
    partly += other.partly;
    unchecked += other.unchecked;
    return *this;
}

std::string describe(const Coverage& coverage)
{
    const auto number = [](std::size_t count) { return readable(static_cast<double>(count)); };
    return fmt::format("{}: {} checked, {} partly checked, {} unchecked", counted(coverage.points(), "point"),
                       number(coverage.checked), number(coverage.partly), number(coverage.unchecked));
}

Coverage accountFor(const Sweep& sweep, const ArmOmissions& ofRules, std::vector<Unchecked>& unchecked)
{
    std::map<std::pair<std::string, std::string>, std::size_t> places;
    const auto entryFor = [&](const Omission& omission) -> Unchecked& {
        const auto [place, isNew] = places.try_emplace({omission.what, omission.reason}, unchecked.size());
        return isNew ? unchecked.emplace_back(Unchecked{sweep.name, omission.what, omission.reason, &sweep})
                     : unchecked[place->second];
    };
    std::ranges::for_each(sweep.omissions, entryFor);
    Coverage coverage;
    for (const Block& block : sweep.blocks) {
        for (const Arm& arm : block.arms) {
            const std::vector<Omission> omissions = omissionsOf(sweep, block, arm, ofRules);
            for (const Omission& omission : omissions) {
                entryFor(omission).arms.push_back(&arm);
            }
            std::size_t& lacking = arm.recipes.empty() ? coverage.unchecked : coverage.partly;
            std::size_t& share = omissions.empty() ? coverage.checked : lacking;
            share += block.isAccuracy ? 0 : arm.pointCount();
        }
    }
    return coverage;
}

} // namespace sweepscope
