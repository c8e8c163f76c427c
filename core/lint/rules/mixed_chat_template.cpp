#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"

#include <algorithm>

namespace sweepscope {
namespace {

void checkMixedChatTemplate(Inspection& inspection)
{
    inspection.requireAgreement(Measured::ChatTemplate, Severity::Error);
    // Raw prompts, and those that the client has put through the template, pass the server's by.
    if (std::ranges::any_of(inspection.block().recipes(), &Recipe::sendsChats)) {
        inspection.requireAgreement(Measured::ServerTemplate, Severity::Error);
        inspection.requireAgreement(Measured::ServerTemplateOptions, Severity::Error);
    }
}

void checkMixedChatTemplateResults(ResultInspection& inspection)
{
    if (inspection.requireAgreement(Recorded::ChatTemplate, Severity::Error) &&
        inspection.requireAgreement(Recorded::Endpoint, Severity::Error)) {
        inspection.requireAgreement(Recorded::ServerTemplate, Severity::Error);
    }
}

} // namespace

extern const Rule mixedChatTemplate{
    .id = "mixed-chat-template",
    .severity = "error",
    .catches = "The chat template is applied for some points of a block and not for others",
    .why = "A chat template changes each prompt's tokens and shape, so these points measure different workloads "
           "on one front.",
    .details =
        "sa-bench, AIPerf and InferenceX's multi-node script apply the template unless told not to, so leaving "
        "the key out agrees with `true`. The other clients apply it only with `--use-chat-template`, "
        "`--apply-chat-template`, `--dsv4` or a chat endpoint. With a chat endpoint, the server's `chat-template` and "
        "`default-chat-template-kwargs` must agree too. Results are compared on their endpoint, the "
        "flags of their client and the template that their server names.",
    .check = checkMixedChatTemplate,
    .checkResults = checkMixedChatTemplateResults,
};

} // namespace sweepscope
