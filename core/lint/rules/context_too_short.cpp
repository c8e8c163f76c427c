#include "core/lint/rule.h"
#include "core/support/numbers.h"

#include <fmt/format.h>

#include <cmath>

namespace sweepscope {
namespace {

/// The tokens of the longest request.
struct Longest {
    double input = 0;
    double output = 0;
};

/// Each dataset of vLLM's and SGLang's clients takes its lengths from flags of its own.
void addLengthsOfDataset(const Recipe& recipe, Longest& longest)
{
    struct Flags {
        std::string_view dataset;
        std::vector<std::string_view> input;
        std::string_view output;
    };
    static const std::vector<Flags> table{
        {"random", {"random-prefix-len"}, ""},
        {"sonnet", {"sonnet-input-len"}, "sonnet-output-len"},
        {"generated-shared-prefix", {"gsp-system-prompt-len", "gsp-question-len"}, "gsp-output-len"},
        {"prefix_repetition",
         {"prefix-repetition-prefix-len", "prefix-repetition-suffix-len"},
         "prefix-repetition-output-len"}};
    const auto tokens = [&recipe](std::string_view flag) {
        return parseNumber(recipe.textOf(fmt::format("benchmark.{}", flag))).value_or(0);
    };
    const Effective* dataset = recipe.known(Measured::Dataset);
    for (const Flags& flags : table) {
        if (dataset != nullptr && dataset->value.starts_with(flags.dataset)) {
            for (const std::string_view flag : flags.input) {
                longest.input += tokens(flag);
            }
            longest.output += tokens(flags.output);
        }
    }
}

Longest longestRequestOf(const Recipe& recipe, const Block& block)
{
    // vLLM's client draws lengths on both sides of those that it is given; the others below them.
    const Effective* ratio = recipe.client == Client::VllmBench ? recipe.known(Measured::RangeRatio) : nullptr;
    const double spread = ratio ? parseNumber(ratio->value).value_or(0) : 0;
    const auto most = [&](Measured length, const std::optional<Count>& ofBlock) {
        const std::optional<Count> mean = recipe.count(length) ? recipe.count(length) : ofBlock;
        return mean ? std::floor(mean->value * (spread < 1 ? 1 + spread : 1)) : 0;
    };
    Longest longest{most(Measured::Isl, block.isl), most(Measured::Osl, block.osl)};
    addLengthsOfDataset(recipe, longest);
    return longest;
}

void checkContextTooShort(Inspection& inspection)
{
    for (const Recipe* recipe : inspection.block().recipes()) {
        const Longest longest = longestRequestOf(*recipe, inspection.block());
        for (const Worker& worker : recipe->workers) {
            const double needed = longest.input + (worker.role == EngineRole::Prefill ? 0 : longest.output);
            if (worker.contextLimit && worker.contextLimit->value > 0 && worker.contextLimit->value < needed) {
                inspection.report(Severity::Error, {recipe},
                                  fmt::format("the {} context holds {} tokens, but a request needs up to {}",
                                              name(worker.role), worker.contextLimit->value, exact(needed)),
                                  {worker.contextLimit->at});
            }
        }
    }
}

} // namespace

extern const Rule contextTooShort{
    .id = "context-too-short",
    .severity = "error",
    .catches = "A worker's context limit is below the tokens of its longest request",
    .why = "The longest requests fail or are cut short.",
    .fix = "Raise the limit.",
    .details =
        "The limit is `max-model-len`, `context-length`, `max_seq_len`, or for llama.cpp one slot's share of "
        "`-c`. A prefill worker needs room for the"
        " input only; any other for input and output. A shared prefix counts, and so does the range ratio of `vllm "
        "bench serve`, which lengthens requests too. The lengths in a trace or a file of prompts are not known.",
    .setsPointsApart = true,
    .check = checkContextTooShort,
};

} // namespace sweepscope
