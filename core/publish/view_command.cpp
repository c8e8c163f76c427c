#include "core/publish/view_command.h"

#include "core/analysis/compare/sides.h"
#include "core/sources/privacy/disclosure.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

namespace sweepscope {
namespace {

class CommandWriter {
public:
    CommandWriter(const ViewCall& call, const PathSpelling& spell) : m_call(call), m_spell(spell) {}

    std::vector<std::string> words()
    {
        constexpr std::array names{"export", "front", "best", "compare", "history", "lint"};
        m_words = {"sweepscope", names.at(static_cast<std::size_t>(m_call.command))};
        const std::optional<CompareChoice>& choice = m_call.view.comparison;
        if (choice) {
            addSides(*choice);
        } else {
            addOperands(m_call.request.paths);
        }
        addPaths("--history", m_call.history);
        addFilter("--where", m_call.view.options.filter);
        addReading();
        addLook();
        if (choice) {
            addJudging(*choice);
        }
        m_words.insert(m_words.end(), m_call.more.begin(), m_call.more.end());
        return std::move(m_words);
    }

private:
    void add(std::string_view option, std::string_view value)
    {
        m_words.emplace_back(option);
        m_words.emplace_back(value);
    }

    using enum ViewCall::Command;

    bool isAny(std::initializer_list<ViewCall::Command> commands) const { return isAmong(m_call.command, commands); }
    std::string nameOf(const std::string& path) const { return m_spell(path); }

    void addOperands(std::span<const std::string> paths)
    {
        for (const std::string& path : paths) {
            m_words.push_back(path == demoPath ? "--demo" : nameOf(path));
        }
    }

    void addSides(const CompareChoice& choice)
    {
        const auto pathsOf = [this](const SideChoice& side) {
            return side.sources.empty() ? m_call.request.paths : side.sources;
        };
        const std::vector<std::string> candidate = pathsOf(choice.candidate);
        const std::vector<std::string> base =
            pathsOf(choice.base) == candidate ? std::vector<std::string>() : pathsOf(choice.base);
        const std::size_t operands =
            m_call.command == Compare ? std::min<std::size_t>(candidate.size(), 1) : candidate.size();
        addOperands(std::span(candidate).first(operands));
        addPaths("--candidate", std::span(candidate).subspan(operands));
        addPaths("--base", base);
        if (m_call.command == Export && choice.isWithinOne()) {
            m_words.emplace_back("--compare");
        }
        addFilter("--base-where", choice.base.filter);
        addFilter("--candidate-where", choice.candidate.filter);
        for (const auto& [option, side] :
             {std::pair("--base-recipes", &choice.base), std::pair("--candidate-recipes", &choice.candidate)}) {
            if (!side->recipes.empty()) {
                add(option, nameOf(side->recipes));
            }
        }
    }

    void addJudging(const CompareChoice& choice)
    {
        std::ranges::for_each(choice.ignored, [this](const std::string& field) { add("--ignore", field); });
        std::ranges::for_each(choice.thresholds, [this](const std::string& share) { add("--threshold", share); });
        if (choice.allowsMissing) {
            m_words.emplace_back("--allow-missing");
        }
        if (choice.isSwapped != (choice.base.retainedAs == "candidate")) {
            m_words.emplace_back("--swap");
        }
    }

    void addPaths(std::string_view option, std::span<const std::string> paths)
    {
        for (const std::string& path : paths) {
            add(option, nameOf(path));
        }
    }

    void addFilter(std::string_view option, const Filter& filter)
    {
        for (const std::string& condition : filter.conditions()) {
            add(option, condition.starts_with("path=") ? "path=" + nameOf(condition.substr(condition.find('=') + 1))
                                                       : condition);
        }
    }

    void addReading()
    {
        const LoadRequest& request = m_call.request;
        for (const Assignment& each : request.assignments) {
            add("--set", fmt::format("{}{}={}", each.scope().empty() ? "" : nameOf(each.scope()) + ":",
                                     name(each.field()), each.text()));
        }
        for (const LabelPattern& pattern : request.labelPatterns) {
            add("--labels-from", pattern.text());
        }
        for (const std::string& file : request.hardwareFiles) {
            add("--hardware-table", nameOf(file));
        }
        for (const std::string& price : request.prices.texts()) {
            add("--price", price);
        }
        if (!request.slo.empty()) {
            add("--slo", request.slo.text());
        }
        if (!request.lint.externalRecipes.empty()) {
            add("--recipes", nameOf(request.lint.externalRecipes));
        }
        TableChoices tables = request.tables;
        for (const auto& [source, own] : request.tablesBySource) {
            tables.columns.insert(own.columns.begin(), own.columns.end());
            tables.decimal = own.decimal ? own.decimal : tables.decimal;
        }
        for (const auto& [heading, choice] : tables.columns) {
            add("--column", fmt::format("{}={}", heading, choice));
        }
        if (tables.decimal) {
            add("--decimal", tables.decimal == DecimalMark::Comma ? "comma" : "point");
        }
    }

    void addLook()
    {
        const ChartOptions& options = m_call.view.options;
        for (const auto& [option, axis] : {std::pair("--x", options.axes.x), std::pair("--y", options.axes.y)}) {
            if (axis && !isAny({Best, Lint})) {
                add(option, info(*axis).name);
            }
        }
        for (const Field field : options.seriesFields == defaultSeriesFields() || !isAny({Export, Front})
                                     ? std::span<const Field>()
                                     : options.seriesFields) {
            add("--series-by", name(field));
        }
        if (const auto rate = options.rate; rate && isAny({Export, Best})) {
            add("--rate", exact(*rate));
        }
        if (const auto at = m_call.view.annotations.readOffAt; at && isAny({Export, Front, History})) {
            add("--at", exact(*at));
        }
        for (const auto& [option, isOn] : {std::pair("--log-x", options.logX), std::pair("--log-y", options.logY),
                                           std::pair("--every-series", options.everySeries),
                                           std::pair("--labels", m_call.view.annotations.loadLabels)}) {
            if (isOn && m_call.command == Export) {
                m_words.emplace_back(option);
            }
        }
    }

    const ViewCall& m_call;
    const PathSpelling& m_spell;
    std::vector<std::string> m_words;
};

} // namespace

void ViewCall::add(const std::string& option, const std::vector<std::string>& values)
{
    for (const std::string& value : values) {
        if (!value.empty()) {
            more.insert(more.end(), {option, value});
        }
    }
}

void ViewCall::add(const Statements& statements, ErrorText errorText)
{
    add("--claim", statements.claims);
    add("--non-claim", statements.nonClaims);
    add("--note", statements.notes);
    if (errorText != Disclosure().errorText) {
        more.emplace_back(errorText == ErrorText::None ? "--private" : "--error-text");
    }
}

std::vector<std::string> wordsOf(const ViewCall& call, const PathSpelling& spell)
{
    return CommandWriter(call, spell).words();
}

std::vector<std::string> exportCommand(const ViewCall& call)
{
    constexpr std::size_t mostToTellApart = 100;
    const CompareChoice sides = call.view.comparison.value_or(CompareChoice());
    std::vector<std::string> others;
    for (const auto* paths : {&call.request.paths, &sides.base.sources, &call.history}) {
        if (paths->size() <= mostToTellApart) {
            others.insert(others.end(), paths->begin(), paths->end());
        }
    }
    // As short as tells it from each other path of the call.
    std::vector<std::string> words = wordsOf(call, [&](const std::string& path) -> std::string {
        if (path == "-" || call.request.pasted.contains(path)) {
            return "-";
        }
        std::string longest = sideNames(path, path).first;
        for (const std::string& other : others) {
            longest = std::max(longest, sideNames(path, other).first,
                               [](const auto& a, const auto& b) { return a.size() < b.size(); });
        }
        return longest;
    });
    words.insert(words.end(), {"-o", "report"});
    return words;
}

} // namespace sweepscope
