#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"

namespace sweepscope {
namespace {

void checkMixedTokenizer(Inspection& inspection)
{
    inspection.requireAgreement(Measured::CustomTokenizer, Severity::Error);
    inspection.requireAgreement(Measured::ClientTokenizerMode, Severity::Error);
    inspection.requireAgreement(Measured::EngineTokenizerMode, Severity::Warning);
}

void checkMixedTokenizerResults(ResultInspection& inspection)
{
    inspection.requireAgreement(Recorded::Tokenizer, Severity::Error);
    inspection.requireAgreement(Recorded::ClientTokenizerMode, Severity::Error);
    inspection.requireAgreement(Recorded::EngineTokenizerMode, Severity::Warning);
}

} // namespace

extern const Rule mixedTokenizer{
    .id = "mixed-tokenizer",
    .severity = "error; warning if only the engine's differs",
    .catches = "The client's `custom_tokenizer` or `tokenizer_mode`, or the engine's `tokenizer-mode`, differs "
               "within a block",
    .why = "The tokenizer builds the prompts and counts the tokens, so token rates do not compare across these "
           "points.",
    .details = "Many recipes set the engine's mode for the decode workers only, so a mode on any role counts for the "
               "whole recipe. `skip-tokenizer-init` and `tokenizer-worker-num` are tuning. In results, tokenizers are "
               "compared by name, without the folder and the quantisation: `/models/Wren-FP8` is `acme/Wren`.",
    .check = checkMixedTokenizer,
    .checkResults = checkMixedTokenizerResults,
};

} // namespace sweepscope
