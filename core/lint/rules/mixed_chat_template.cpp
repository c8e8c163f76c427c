#include "core/lint/agreement.h"
#include "core/lint/rule.h"

namespace sweepscope {
namespace {

std::optional<Finding> check(const Block& block)
{
    const auto found = findDisagreement(block, "use_chat_template", [](const Recipe& recipe) {
        return recipe.clientSetting("use_chat_template", "true");
    });
    if (!found) {
        return std::nullopt;
    }
    return findingFrom({*found}, Severity::Error,
                       "A chat template changes each prompt's tokens and shape, so these points measure different "
                       "workloads on one front. Give every recipe of the block the same value.");
}

} // namespace

const Rule mixedChatTemplate{"mixed-chat-template", check};

} // namespace sweepscope
