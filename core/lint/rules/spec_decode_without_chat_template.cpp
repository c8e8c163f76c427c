#include "core/lint/rule.h"

namespace sweepscope {
namespace {

void checkSpecDecodeWithoutChatTemplate(Inspection& inspection)
{
    for (const Arm& arm : inspection.block().arms) {
        for (const Recipe& recipe : arm.recipes) {
            const Effective* chatTemplate = recipe.known(Measured::ChatTemplate);
            const Effective* speculation = recipe.known(Measured::Speculation);
            const Effective* dataset = recipe.known(Measured::Dataset);
            const bool speculates = speculation ? recipe.speculates() : arm.spec != "none";
            if (speculates && chatTemplate != nullptr && chatTemplate->value == "false" &&
                (dataset == nullptr || dataset->value == "random")) {
                inspection.report(Severity::Error, {&recipe},
                                  "the engine speculates and the client applies no chat template",
                                  {chatTemplate->at, speculation ? speculation->at : arm.at});
            }
        }
    }
}

} // namespace

extern const Rule specDecodeWithoutChatTemplate{
    .id = "spec-decode-without-chat-template",
    .severity = "error",
    .catches = "Speculative decoding is measured on raw random prompts",
    .why = "Without a chat template the draft's acceptance is unlike that of real traffic, and so is the speed.",
    .fix = "Set use_chat_template to true, or pass --use-chat-template to the client.",
    .details = "Speculation is read from the engine's settings, and from the search-space entry's `spec-decoding` "
               "label only where those cannot be resolved. `--dsv4` and chat endpoints count as a template.",
    .setsPointsApart = true,
    .check = checkSpecDecodeWithoutChatTemplate,
};

} // namespace sweepscope
