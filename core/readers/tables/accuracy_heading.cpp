#include "core/readers/tables/accuracy_heading.h"

#include "core/model/eval.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <regex>

namespace sweepscope {

namespace {

const std::regex& knownTasks()
{
    static const std::regex tasks(
        R"(\b(gsm8k( platinum| cot)?|mmlu( pro)?|gpqa( diamond)?|aime( ?\d+)?|math ?500|humaneval|mbpp|hellaswag|)"
        R"(arc (challenge|easy)|winogrande|truthfulqa|ifeval|mmmu|bbh|piqa|livecodebench|longbench|swebench)\b)");
    return tasks;
}

std::string withPlainSpaces(std::string words)
{
    std::ranges::replace_if(words, [](char c) { return contains("_-()[],:%@/", {&c, 1}); }, ' ');
    return words;
}

} // namespace

std::string taskNamedIn(std::string_view text)
{
    const std::string words = withPlainSpaces(lowercase(text));
    std::smatch match;
    return std::regex_search(words, match, knownTasks()) ? replaced(match.str(1), " ", "_") : "accuracy";
}

std::optional<AccuracyHeading> accuracyHeadingOf(std::string_view text)
{
    static const std::regex shots(R"(\b(\d+) ?shots?\b)");

    std::string words = lowercase(text);
    // Every cell of a table is tried, and a regular expression is slow.
    constexpr std::array stems{"acc",  "gsm",   "mm",  "gpqa", "aime", "math", "eval",
                               "mbpp", "hella", "arc", "wino", "qa",   "bbh",  "bench"};
    if (std::ranges::none_of(stems, [&words](const char* stem) { return contains(words, stem); })) {
        return std::nullopt;
    }
    words = withPlainSpaces(std::move(words));
    const auto take = [&words](const std::regex& pattern) {
        std::smatch match;
        if (!std::regex_search(words, match, pattern)) {
            return std::string();
        }
        std::string found = match.str(1);
        words = match.prefix().str() + match.suffix().str();
        return found;
    };
    AccuracyHeading heading{replaced(take(knownTasks()), " ", "_"), "accuracy", take(shots)};
    const auto rest = split(words, " ");
    const auto saysAccuracy = [](std::string_view word) {
        return isOneOf(word, {"accuracy", "acc", "score", "em", "exact", "strict", "flexible", "pass"});
    };
    const auto isFiller = [](std::string_view word) {
        return isOneOf(word, {"match", "extract", "1", "on", "↑", "eval"});
    };
    const bool namesNoTask = heading.task.empty();
    if ((namesNoTask && !isAmong("accuracy", rest)) ||
        !std::ranges::all_of(rest, [&](std::string_view word) { return saysAccuracy(word) || isFiller(word); })) {
        return std::nullopt;
    }
    heading.task = namesNoTask ? "accuracy" : heading.task;
    heading.isBare = std::ranges::none_of(rest, saysAccuracy);
    if (isAmong("strict", rest) || isAmong("flexible", rest)) {
        heading.metric = isAmong("strict", rest) ? "exact_match,strict-match" : "exact_match,flexible-extract";
    }
    return heading;
}

} // namespace sweepscope
