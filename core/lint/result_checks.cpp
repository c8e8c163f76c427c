#include "core/lint/result_checks.h"

#include "core/curves/panels.h"
#include "core/lint/eval_checks.h"
#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"
#include "core/lint/waivers.h"
#include "core/model/assignment.h"
#include "core/support/lists.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_set>

namespace sweepscope {
namespace {

/// In more curves than this, what a rule finds has one cause rather than many.
constexpr std::size_t mostCurvesApart = 4;
constexpr std::size_t mostQuoted = 3;

bool reaches(const ResultConfig& config, const Finding& finding)
{
    return config.scope.empty() || isFrom(finding.subject(), config.scope);
}

/// The recipes' own finding of that rule already says it, and can say where to mend it.
bool isToldByRecipes(const Rule& rule, const ResultComplaint& complaint)
{
    return std::ranges::all_of(complaint.runs, [&rule](const Point* run) {
        return run->join && std::ranges::count(run->join->findings, rule.id, &Finding::rule) > 0;
    });
}

struct Placed {
    const ResultCurve* curve = nullptr;
    ResultComplaint complaint;
};

/// The names' common start and a star, as a waiver for all of them would have it.
std::string globOf(const std::set<std::string>& names)
{
    const std::string& first = *names.begin();
    const auto common = static_cast<std::size_t>(std::ranges::mismatch(first, *names.rbegin()).in1 - first.begin());
    return names.size() == 1 ? first : first.substr(0, first.substr(0, common).rfind('-') + 1) + "*";
}

Finding findingOf(const Rule& rule, Severity severity, std::vector<Placed> all)
{
    std::ranges::stable_sort(all, std::greater(), [](const Placed& each) { return each.complaint.gravity; });
    PointList runs;
    std::unordered_set<const Point*> seen;
    std::set<const ResultCurve*> curves;
    std::set<std::string> sweeps;
    std::set<std::string> blocks;
    for (const auto& [curve, complaint] : all) {
        std::ranges::copy_if(complaint.runs, std::back_inserter(runs),
                             [&seen](const Point* run) { return seen.insert(run).second; });
        if (curves.insert(curve).second) {
            sweeps.insert(curve->sweep);
            blocks.insert(curve->block);
        }
    }

    Finding finding = findingOn(runs, rule.id, severity);
    finding.sweep = globOf(sweeps);
    finding.block = blocks.size() == 1 ? *blocks.begin() : "";
    std::vector<std::string> quotes;
    std::set<const ResultCurve*> quoted;
    for (auto each = all.begin(); each != all.end() && quotes.size() < mostQuoted; ++each) {
        const ResultCurve& curve = *each->curve;
        if (curves.size() == 1) {
            addOnce(quotes, each->complaint.text);
        } else if (quoted.insert(&curve).second) {
            quotes.push_back(fmt::format("{}{}{}: {}", curve.sweep, curve.block.empty() ? "" : ", ", curve.block,
                                         each->complaint.text));
        }
    }
    if (all.size() > quotes.size() || curves.size() > 1) {
        finding.message = fmt::format("{}{}; the worst follow. ", counted(runs.size(), "run"),
                                      curves.size() > 1 ? " in " + counted(curves.size(), "curve") : "");
    }
    finding.message += join(quotes, " ") + " ";
    finding.message +=
        fmt::format("{} {}", rule.why, rule.fix.empty() ? "Measure them again alike, or plot them apart." : rule.fix);
    if (curves.size() == 1) {
        finding.camps = all.front().complaint.camps;
    }
    return finding;
}

class Checker {
public:
    Checker(const PointList& points, const std::vector<ResultConfig>& configs)
        : m_curves(resultCurvesOf(points)), m_configs(configs)
    {
    }

    std::vector<Finding> run(std::vector<Finding> onEvals)
    {
        // All rules on one curve, while its points are in the processor's cache.
        forEachIndex(m_curves.size(), 64, [this](std::size_t i) { inspect(m_curves[i], m_complaints[i]); });
        group();
        m_findings.resize(m_groups.size());
        forEachIndex(m_groups.size(), 1, [this](std::size_t i) {
            auto& [rule, standing, complaints] = m_groups[i];
            m_findings[i] = findingOf(*rule, standing.first, std::move(complaints));
            m_findings[i].waiver = standing.second;
        });
        for (Finding& finding : onEvals) {
            noteWaiversOf(finding);
            if (configure(finding, m_configs)) {
                m_findings.push_back(std::move(finding));
            }
        }
        addStaleWaivers();
        putInOrder(m_findings);
        return std::move(m_findings);
    }

private:
    using Standing = std::pair<Severity, std::optional<std::string>>;
    using ByCurve = std::map<const ResultCurve*, std::vector<Placed>>;

    using Complaints = std::vector<std::pair<const Rule*, ResultComplaint>>;

    /// What will be one finding.
    struct Group {
        const Rule* rule = nullptr;
        Standing standing;
        std::vector<Placed> complaints;
    };

    static void inspect(const ResultCurve& curve, Complaints& complaints)
    {
        ResultInspection inspection(curve);
        for (const Rule* rule : allRules()) {
            if (rule->checkResults) {
                rule->checkResults(inspection);
            }
            for (ResultComplaint& complaint : inspection.takeComplaints()) {
                complaints.emplace_back(rule, std::move(complaint));
            }
        }
    }

    void group()
    {
        std::map<const Rule*, std::map<Standing, ByCurve>> found;
        for (std::size_t i = 0; i < m_curves.size(); ++i) {
            const ResultCurve& curve = m_curves[i];
            for (auto& [rule, complaint] : m_complaints[i]) {
                if (const auto standing = standingOf(*rule, curve, complaint)) {
                    found[rule][*standing][&curve].push_back({&curve, std::move(complaint)});
                }
            }
        }
        for (const Rule* rule : allRules()) {
            for (auto& [standing, byCurve] : found[rule]) {
                add(*rule, standing, byCurve);
            }
        }
    }

    void noteWaiversOf(const Finding& finding)
    {
        for (const ResultConfig& config : m_configs) {
            for (const Waiver& waiver : config.config.waivers) {
                if (waiver.covers(finding) && reaches(config, finding)) {
                    m_usedWaivers.insert(&waiver);
                }
            }
        }
    }

    std::optional<Standing> standingOf(const Rule& rule, const ResultCurve& curve, const ResultComplaint& complaint)
    {
        Finding trial;
        trial.rule = rule.id;
        trial.severity = complaint.severity;
        trial.sweep = curve.sweep;
        trial.block = curve.block;
        trial.runs = {complaint.runs.front()};
        noteWaiversOf(trial);
        if (isToldByRecipes(rule, complaint) || !configure(trial, m_configs)) {
            return std::nullopt;
        }
        return Standing(trial.severity, trial.waiver);
    }

    void add(const Rule& rule, const Standing& standing, ByCurve& byCurve)
    {
        // An error that parts a curve into camps breaks that curve's front, and so stays its own.
        const bool partsCurves =
            standing.first == Severity::Error && !byCurve.begin()->second.front().complaint.camps.empty();
        const bool isOneCause = byCurve.size() > mostCurvesApart && !partsCurves;
        std::vector<std::vector<Placed>> groups(isOneCause ? 1 : 0);
        for (auto& [curve, placed] : byCurve) {
            std::ranges::move(placed, std::back_inserter(isOneCause ? groups.front() : groups.emplace_back()));
        }
        for (std::vector<Placed>& group : groups) {
            m_groups.push_back({&rule, standing, std::move(group)});
        }
    }

    void addStaleWaivers()
    {
        for (const ResultConfig& config : m_configs) {
            for (const Waiver& waiver : config.config.waivers) {

                if (config.isWhollyOpen && !ruleNamed(waiver.rule)->judgesChanges && !m_usedWaivers.contains(&waiver)) {
                    m_findings.push_back(staleFinding(waiver, "the rule finds nothing there", Severity::Warning));
                }
            }
        }
    }

    std::vector<ResultCurve> m_curves;
    /// One for each curve.
    std::vector<Complaints> m_complaints{m_curves.size()};
    const std::vector<ResultConfig>& m_configs;
    std::set<const Waiver*> m_usedWaivers;
    std::vector<Group> m_groups;
    std::vector<Finding> m_findings;
};

} // namespace

std::vector<Finding> checkResults(const PointList& points, const std::vector<ResultConfig>& configs,
                                  const EvalList& unjoined)
{
    EvalList evals = evalsOf(points);
    std::ranges::copy_if(unjoined, std::back_inserter(evals),
                         [&evals](const Eval* eval) { return !eval->isJoined || !isAmong(eval, evals); });
    return Checker(points, configs).run(checkEvals(evals, points));
}

Finding findingOn(const PointList& runs, std::string_view rule, Severity severity)
{
    Finding finding;
    finding.rule = rule;
    finding.setsPointsApart = ruleNamed(rule)->setsPointsApart;
    finding.severity = severity;
    finding.sweep = resultSweepOf(*runs.front());
    finding.block = shortName(workloadOf(*runs.front()));
    finding.runs = runs;
    finding.points.reserve(runs.size());
    finding.locations.reserve(runs.size());
    std::map<const SourceFile*, TextFilePtr> files;
    for (const Point* run : runs) {
        TextFilePtr& file = files[run->source.file.get()];
        if (!file) {
            const SourceFile& source = *run->source.file;
            const bool isPlainFile = source.tree && source.container.empty() && !source.diskPath.empty();
            file = std::make_shared<const TextFile>(isPlainFile ? source.path : source.displayPath, "");
        }
        finding.points.push_back(run->id);
        finding.locations.push_back(Location::named(file, {run->source.line, 1}, "run", describeRun(*run)));
    }
    return finding;
}

bool configure(Finding& finding, const std::vector<ResultConfig>& configs)
{
    for (const ResultConfig& each : configs) {
        const LintConfig& config = each.config;
        const auto severity = config.severities.find(finding.rule);
        const auto waiver =
            std::ranges::find_if(config.waivers, [&finding](const Waiver& one) { return one.covers(finding); });
        if ((severity == config.severities.end() && waiver == config.waivers.end()) || !reaches(each, finding)) {
            continue;
        }
        if (waiver != config.waivers.end()) {
            finding.waiver = waiver->reason;
        }
        if (severity != config.severities.end()) {
            const std::optional<Severity> level = severity->second;
            if (!level) {
                return false;
            }
            finding.severity = *level;
        }
    }
    return true;
}

} // namespace sweepscope
