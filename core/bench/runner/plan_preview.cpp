#include "core/bench/runner/plan_preview.h"

#include "core/bench/plan/placeholders.h"
#include "core/curves/limits.h"
#include "core/model/point.h"
#include "core/render/text/document.h"
#include "core/render/text/lint_report.h"
#include "core/support/shell/text.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

CommandLine shown(const PreparedRun& run, const CommandLine& command, const NamedTexts& values)
{
    return run.secrets.hiddenIn(filledIn(command, values));
}

/// As a shell would take it, with the variables in front.
std::string serverLine(const PreparedRun& run, const PlanArm& arm)
{
    const NamedTexts values = valuesFor(run.plan, arm);
    std::string line;
    for (const auto& [name, value] : arm.env) {
        line += fmt::format("{}={} ", name, shell::quotedLine(shown(run, {value}, values)));
    }
    return line + shell::quotedLine(shown(run, arm.serve, values));
}

std::string gateLine(const PreparedRun& run)
{
    if (!run.plan.gate.isOn) {
        return "Gate: off";
    }
    const std::string asked =
        fmt::format("Gate: {} of up to {} tokens", counted(run.gateQuestions.prompts.size(), "prompt"),
                    run.gateQuestions.maxTokens);
    if (run.gateReference) {
        return asked + ", compared with " + run.gateReference->source;
    }
    return asked + (run.plan.arms.size() > 1 ? ", compared with " + sourceNameOf(run.plan.arms.front().name)
                                             : ", with nothing to compare with");
}

/// What the plan adds to the points that are listed; empty if nothing.
std::string steeringLine(const Steering& steering)
{
    if (const std::optional<Search>& search = steering.search) {
        return fmt::format("Search: the highest {} from {} to {} with {}. Each search starts at the point below, and "
                           "measures about a dozen points",
                           search->load == Metric::Concurrency ? "concurrency" : "rate", exact(search->range.low),
                           exact(search->range.high), describe(search->limits));
    }
    return steering.repeating
               ? fmt::format("Repeats: up to {} where a speed-up is still unclear", steering.repeating->most)
               : "";
}

std::vector<std::string> linesOf(const PreparedRun& run, const PlanArm& arm)
{
    const Plan& plan = run.plan;
    std::vector<std::string> lines{"", fmt::format("{}{}", arm.name.empty() ? "Server" : "Arm " + arm.name,
                                                   arm.labels.framework == simulatedFramework ? " (simulated)" : "")};
    lines.push_back(arm.serve.empty() ? "  at " + plan.endpoint : "  $ " + serverLine(run, arm));
    for (const auto& [name, value] : arm.headers) {
        lines.push_back(fmt::format("  header {}: {}", name, run.secrets.hiddenIn(value)));
    }
    if (arm.ranks) {
        lines.push_back(fmt::format("  header X-data-parallel-rank: i mod {}", *arm.ranks));
    }
    const PlanArm unnamed;
    for (PlannedPoint point : run.points) {
        if (point.arm == &arm) {
            const CommandLine client = shown(run, plan.client, valuesFor(plan, point));
            point.arm = &unnamed;
            lines.push_back(fmt::format("  {}: {}", point.description(),
                                        counted(static_cast<std::size_t>(point.requests), "request")));
            if (!client.empty()) {
                lines.push_back("    $ " + shell::quotedLine(client));
            }
        }
    }
    if (!plan.stop.empty()) {
        lines.push_back("  $ " + shell::quotedLine(shown(run, plan.stop, valuesFor(plan, arm))));
    }
    return lines;
}

std::string asPlainText(const PreparedRun& run)
{
    const Plan& plan = run.plan;
    std::vector<std::string> lines{fmt::format("{}: {}{} of {}", plan.name, plan.steering ? "at first " : "",
                                               counted(run.points.size(), "point"), plan.model),
                                   gateLine(run)};
    if (plan.steering) {
        lines.push_back(steeringLine(plan.steering));
    }
    if (plan.replay) {
        lines.push_back(fmt::format("Replay: {} of {}, SHA-256 {}", counted(run.replay.size(), "request"),
                                    plan.replay.text, run.replaySha256));
    }
    if (plan.endpoint.empty() || !plan.client.empty()) {
        lines.push_back("Commands run in " + run.folder);
    }
    std::string text;
    for (const PlanArm& arm : plan.arms) {
        std::ranges::move(linesOf(run, arm), std::back_inserter(lines));
    }
    for (const std::string& line : lines) {
        text += printable(line) + '\n';
    }
    return text;
}

Table pointTable(const PreparedRun& run)
{
    Table table{
        {"point", "arm", "isl", "osl", "concurrency", "request_rate", "requests", "repeat", "command", "client"}, {}};
    for (const PlannedPoint& point : run.points) {
        const auto length = [&point](int Lengths::* which) {
            return point.lengths ? Cell::of((*point.lengths).*which) : Cell();
        };
        table.rows.push_back({Cell::of(point.name()), Cell::of(point.arm->name), length(&Lengths::isl),
                              length(&Lengths::osl), Cell::of(point.load.concurrency), Cell::of(point.load.rate),
                              Cell::of(point.requests), Cell::of(point.repeat), Cell::of(serverLine(run, *point.arm)),
                              Cell::of(shell::quotedLine(shown(run, run.plan.client, valuesFor(run.plan, point))))});
    }
    return table;
}

std::string asJson(const PreparedRun& run)
{
    json::Writer writer = beginDocument();
    writer.text("name", run.plan.name);
    writer.text("folder", run.folder);
    run.plan.steering.write(writer);
    const Table table = pointTable(run);
    writer.beginArray("points");
    for (const std::vector<Cell>& row : table.rows) {
        writer.beginObject();
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (const auto number = row[i].number) {
                writer.number(table.headings[i], *number);
            } else if (!row[i].empty()) {
                writer.text(table.headings[i], row[i].text);
            }
        }
        writer.end();
    }
    writer.end();
    writer.beginArray("findings");
    for (const Finding& finding : run.lint.findings) {
        writer.beginObject();
        writeFindingMembers(finding, writer);
        writer.end();
    }
    writer.end();
    writer.texts("warnings", run.warnings);
    return finishDocument(writer, run.problems);
}

} // namespace

std::string planPreview(const PreparedRun& run, OutputFormat format)
{
    if (format == OutputFormat::Json) {
        return asJson(run);
    }
    if (!run.canRun()) {
        return {};
    }
    if (format == OutputFormat::Text) {
        return asPlainText(run);
    }
    Table table = pointTable(run);
    if (format == OutputFormat::Csv) {
        return asCsv(table);
    }
    table.dropEmptyColumns();
    return asMarkdown(table);
}

} // namespace sweepscope
