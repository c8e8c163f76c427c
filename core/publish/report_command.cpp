#include "core/publish/report_command.h"

#include "core/analysis/compare/sides.h"
#include "core/sources/privacy/disclosure.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

class CommandWriter {
public:
    explicit CommandWriter(const ExportCall& call) : m_call(call) {}

    std::vector<std::string> words()
    {
        for (const std::string& path : m_call.request.paths) {
            m_words.push_back(path == demoPath ? "--demo" : nameOf(path));
        }
        addPaths("--base", m_call.base);
        if (m_call.isComparison && m_call.base.empty() && m_call.baseFilter.empty() && m_call.candidateFilter.empty()) {
            m_words.emplace_back("--compare");
        }
        addPaths("--history", m_call.history);
        addFilter("--where", m_call.options.filter);
        addFilter("--base-where", m_call.baseFilter);
        addFilter("--candidate-where", m_call.candidateFilter);
        addReading();
        addLook();
        m_words.insert(m_words.end(), m_call.more.begin(), m_call.more.end());
        add("-o", "report");
        return std::move(m_words);
    }

private:
    void add(std::string_view option, std::string_view value)
    {
        m_words.emplace_back(option);
        m_words.emplace_back(value);
    }

    /// As short as tells it from each other path of the call.
    std::string nameOf(const std::string& path) const
    {
        if (path == "-" || m_call.request.pasted.contains(path)) {
            return "-";
        }
        std::string longest = sideNames(path, path).first;
        for (const auto* paths : {&m_call.request.paths, &m_call.base, &m_call.history}) {
            for (const std::string& other : paths->size() > 100 ? std::span<const std::string>() : *paths) {
                longest = std::max(longest, sideNames(path, other).first,
                                   [](const auto& a, const auto& b) { return a.size() < b.size(); });
            }
        }
        return longest;
    }

    void addPaths(std::string_view option, const std::vector<std::string>& paths)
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
        const ChartOptions& options = m_call.options;
        for (const auto& [option, axis] : {std::pair("--x", options.axes.x), std::pair("--y", options.axes.y)}) {
            if (axis) {
                add(option, info(*axis).name);
            }
        }
        for (const Field field :
             options.seriesFields == defaultSeriesFields() ? std::span<const Field>() : options.seriesFields) {
            add("--series-by", name(field));
        }
        if (const auto rate = options.rate) {
            add("--rate", exact(*rate));
        }
        if (const auto at = m_call.annotations.readOffAt) {
            add("--at", exact(*at));
        }
        for (const auto& [option, isOn] :
             {std::pair("--log-x", options.logX), std::pair("--log-y", options.logY),
              std::pair("--every-series", options.everySeries), std::pair("--labels", m_call.annotations.loadLabels)}) {
            if (isOn) {
                m_words.emplace_back(option);
            }
        }
    }

    const ExportCall& m_call;
    std::vector<std::string> m_words{"sweepscope", "export"};
};

} // namespace

void ExportCall::add(const std::string& option, const std::vector<std::string>& values)
{
    for (const std::string& value : values) {
        if (!value.empty()) {
            more.insert(more.end(), {option, value});
        }
    }
}

void ExportCall::add(const Statements& statements, ErrorText errorText)
{
    add("--claim", statements.claims);
    add("--non-claim", statements.nonClaims);
    add("--note", statements.notes);
    if (errorText != Disclosure().errorText) {
        more.emplace_back(errorText == ErrorText::None ? "--private" : "--error-text");
    }
}

std::vector<std::string> exportCommand(const ExportCall& call)
{
    return CommandWriter(call).words();
}

} // namespace sweepscope
