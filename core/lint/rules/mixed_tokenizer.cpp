#include "core/lint/agreement.h"
#include "core/lint/rule.h"

namespace sweepscope {
namespace {

/// One mode for the recipe: many set it for the decode or aggregated role only, and still agree.
std::optional<Location> engineMode(const Recipe& recipe)
{
    return recipe.engineSetting({EngineRole::Decode, EngineRole::Aggregated, EngineRole::Prefill}, "tokenizer-mode",
                                "auto");
}

std::optional<Finding> check(const Block& block)
{
    std::vector<Disagreement> found;
    for (const auto& setting : {std::pair("custom_tokenizer", "unset"), std::pair("tokenizer_mode", "auto")}) {
        const auto read = [&](const Recipe& recipe) { return recipe.clientSetting(setting.first, setting.second); };
        if (auto client = findDisagreement(block, std::string("The client's ") + setting.first, read)) {
            found.push_back(std::move(*client));
        }
    }
    const bool clientsDiffer = !found.empty();
    if (auto engine = findDisagreement(block, "The engine's tokenizer-mode", engineMode)) {
        found.push_back(std::move(*engine));
    }
    if (found.empty()) {
        return std::nullopt;
    }
    if (clientsDiffer) {
        return findingFrom(found, Severity::Error,
                           "The client builds prompts and counts tokens with its tokenizer, so token rates do not "
                           "compare across these points. Give every recipe of the block the same tokenizer.");
    }
    return findingFrom(found, Severity::Warning,
                       "The servers may split the same prompt into different tokens. Give every recipe of the block "
                       "the same mode.");
}

} // namespace

const Rule mixedTokenizer{"mixed-tokenizer", check};

} // namespace sweepscope
