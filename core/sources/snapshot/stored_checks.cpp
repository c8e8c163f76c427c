#include "core/sources/snapshot/stored_checks.h"

#include "core/lint/result_checks.h"
#include "core/lint/rule.h"
#include "core/model/assignment.h"

#include <algorithm>

namespace sweepscope::snapshot {
namespace {

/// What the configs say of these points. Waivers that cover nothing here stay behind.
LintConfig configOf(const Dataset& dataset, const PointList& points, const std::vector<Finding>& findings)
{
    LintConfig merged;
    for (const ResultConfig& each : dataset.resultConfigs) {
        if (!each.scope.empty() &&
            std::ranges::none_of(points, [&each](const Point* point) { return isFrom(*point, each.scope); })) {
            continue;
        }
        std::ranges::copy_if(each.config.waivers, std::back_inserter(merged.waivers), [&](const Waiver& waiver) {
            return std::ranges::any_of(findings, [&waiver](const Finding& finding) {
                return finding.rule == waiver.rule && finding.waiver == waiver.reason;
            });
        });
        for (const auto& [rule, severity] : each.config.severities) {
            if (ruleNamed(rule)->judgesResults()) {
                merged.severities[rule] = severity;
            }
        }
    }
    return merged;
}

} // namespace

void writeChecks(const Dataset& dataset, const PointList& points, Output& out)
{
    std::vector<Finding> findings = checkResults(points, dataset.resultConfigs);
    std::erase_if(findings, [](const Finding& finding) { return !finding.isOnResults(); });
    const LintConfig config = configOf(dataset, points, findings);
    // A note counts runs, and would change with each one that is added.
    std::erase_if(findings, [](const Finding& finding) { return finding.severity == Severity::Note; });

    json::Writer& writer = out.raw();
    writer.beginObject("result_checks");
    writer.beginArray("findings");
    for (const Finding& finding : findings) {
        writer.beginObject();
        writer.text("rule", finding.rule);
        writer.text("severity", name(finding.severity));
        out.text("sweep", finding.sweep);
        out.text("block", finding.block);
        out.text("message", finding.message);
        out.text("waiver", finding.waiver.value_or(""));
        writer.end();
    }
    writer.end();
    writer.beginArray("waivers");
    for (const Waiver& waiver : config.waivers) {
        writer.beginObject();
        writer.text("rule", waiver.rule);
        out.text("sweep", waiver.sweep);
        out.text("block", waiver.block);
        out.text("reason", waiver.reason);
        writer.end();
    }
    writer.end();
    writer.beginObject("severities");
    for (const auto& [rule, severity] : config.severities) {
        writer.text(rule, severity ? name(*severity) : "off");
    }
    writer.end();
    writer.end();
}

ResultConfig readChecks(const json::Value& snapshot, const std::string& displayPath)
{
    ResultConfig stored{displayPath, {}};
    for (const json::Value& waiver : snapshot.at("result_checks.waivers").children) {
        if (const Rule* rule = ruleNamed(waiver["rule"].text)) {
            stored.config.waivers.push_back({rule->id,
                                             std::string(waiver["sweep"].text),
                                             std::string(waiver["block"].text),
                                             std::string(waiver["reason"].text),
                                             {}});
        }
    }
    for (const json::Value& entry : snapshot.at("result_checks.severities").children) {
        if (const Rule* rule = ruleNamed(entry.key)) {
            stored.config.severities[rule->id] = severityNamed(entry.text);
        }
    }
    return stored;
}

} // namespace sweepscope::snapshot
