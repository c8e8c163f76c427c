#include "core/render/text/rule_manual.h"

#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

constexpr std::size_t lineWidth = 100;

std::string_view judgedBy(const Rule& rule)
{
    if (rule.isOfSignOff) {
        return "InferenceX's recipes";
    }
    if (!rule.judgesResults()) {
        return rule.check ? "recipes" : "waivers";
    }
    return rule.check ? "recipes and results" : "results";
}

std::string paragraph(const std::string& text)
{
    std::string wrapped;
    std::size_t width = 0;
    for (const std::string_view word : split(text, " ")) {
        const bool breaks = width > 0 && width + 1 + word.size() > lineWidth;
        if (width > 0) {
            wrapped += breaks ? '\n' : ' ';
        }
        width = word.size() + (breaks || width == 0 ? 0 : width + 1);
        wrapped += word;
    }
    return "\n" + wrapped + "\n";
}

} // namespace

std::string explanationOf(const Rule& rule)
{
    const std::string_view fix =
        rule.fix.empty() ? "Give every recipe of the block the same value; `lint --diff` prints the edit." : rule.fix;
    return fmt::format("## {}\n", rule.id) +
           paragraph(fmt::format("Judges {}. Severity: {}.", judgedBy(rule), rule.severity)) +
           paragraph(fmt::format("{}. {}", rule.catches, rule.why)) + paragraph(std::string(rule.details)) +
           paragraph(fmt::format("Fix: {}", fix));
}

std::string ruleManual()
{
    std::string text =
        "# Rules\n" +
        paragraph("`sweepscope lint --explain RULE` prints the same text, without the example. [Linting](lint.md) says "
                  "how to run the rules, and [Recipes](recipes.md) what they see.") +
        "\n| Rule | Judges | Severity | Catches |\n| --- | --- | --- | --- |\n";
    for (const Rule* rule : allRules()) {
        text += fmt::format("| [{0}](#{0}) | {1} | {2} | {3} |\n", rule->id, judgedBy(*rule), rule->severity,
                            rule->catches);
    }
    for (const Rule* rule : allRules()) {
        text += "\n" + explanationOf(*rule);
    }
    return text;
}

} // namespace sweepscope
