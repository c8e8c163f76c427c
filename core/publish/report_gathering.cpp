// What goes into a report; pr_report.cpp lays it out.
#include "core/analysis/compare/summary.h"
#include "core/analysis/recipe_join.h"
#include "core/lint/result_checks.h"
#include "core/publish/local_paths.h"
#include "core/publish/pr_report.h"
#include "core/publish/run_tables.h"
#include "core/render/plot/comparison_chart.h"
#include "core/render/plot/presentation.h"
#include "core/render/text/arms_report.h"
#include "core/render/text/best_report.h"
#include "core/render/text/comparison_digest.h"
#include "core/render/text/comparison_tables.h"
#include "core/render/text/evals_report.h"
#include "core/render/text/history_report.h"
#include "core/render/text/own_output.h"
#include "core/render/text/points_report.h"
#include "core/sources/privacy/chart_redaction.h"
#include "core/sources/snapshot/source_index.h"
#include "core/sources/snapshot/stored_point.h"
#include "core/support/lists.h"
#include "core/support/shell/text.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sweepscope {
namespace {

std::set<std::string> sweepsOf(const PointList& points)
{
    std::set<std::string> sweeps;
    for (const Point* run : points) {
        if (run->join && run->join->sweep != nullptr) {
            sweeps.insert(run->join->sweep->name);
        }
    }
    return sweeps;
}

/// The serving series that have a result, and are in no curve of the comparison.
PointList uncompared(const PointList& points, const Comparison* comparison)
{
    PointList rest;
    for (const PanelPoints& panel : groupIntoPanels(points)) {
        for (const auto& series : groupIntoSeries(panel.points, defaultSeriesFields())) {
            const auto isIt = [&](const ComparedCurve& curve) {
                return curve.candidate.panel == panel.key && curve.candidate.series.withoutAxes() == series.first;
            };
            const PointList& runs = series.second;
            if (runs.front()->bucket == Bucket::Serving && std::ranges::any_of(runs, &Point::ok) &&
                (comparison == nullptr || std::ranges::none_of(comparison->curves, isIt))) {
                rest.insert(rest.end(), runs.begin(), runs.end());
            }
        }
    }
    return rest;
}

EvalList allEvalsOf(const ComparedSide& side)
{
    EvalList evals = evalsOf(side.points);
    std::ranges::for_each(side.evals, [&evals](const Eval* eval) { addOnce(evals, eval); });
    std::erase_if(evals, [](const Eval* eval) { return eval->isSubtask; });
    return evals;
}

/// Safe in a URL and on any file system.
std::string stemOfTitle(std::string_view title)
{
    std::string words = lowercase(shortened(title, 60));
    std::ranges::replace_if(words, [](char c) { return !isLetter(c) && !isDigit(c); }, ' ');
    return replaced(squeezed(words), " ", "-");
}

} // namespace

class ReportGatherer {
public:
    ReportGatherer(const ReportSubject& subject, DeniedPatterns denied) : m_subject(subject)
    {
        m_report.m_redactor = Redactor(std::move(denied));
        if (const Comparison* comparison = subject.comparison) {
            m_sides = {{"base", comparison->base}, {"candidate", comparison->candidate}};
        } else if (subject.review) {
            m_sides = {{"", {{}, subject.dataset, subject.review->points}}};
        } else {
            m_sides = {{"",
                        {{},
                         subject.dataset,
                         subject.options.filter.withoutLimits().select(subject.dataset->points),
                         subject.dataset->unjoinedEvals(subject.options.filter)}}};
        }
        for (const auto& [noun, side] : m_sides) {
            m_report.m_redactor.addPrivateNamesOf(withSubjects(side.points, allEvalsOf(side)));
            for (const Eval& eval : side.dataset->evals) {
                m_report.m_sourceFiles.insert(eval.subject.source.file->diskPath);
            }
            m_report.m_redactor.addSecretsOf(side.dataset->lint.findings);
            for (const Point& point : side.dataset->points) {
                m_report.m_sourceFiles.insert(point.source.file->diskPath);
                for (const Source& source : point.alsoIn) {
                    m_report.m_sourceFiles.insert(source.file->diskPath);
                }
            }
        }
    }

    Result<PrReport> gather()
    {
        if (m_subject.review) {
            openReview(*m_subject.review);
        } else if (m_subject.comparison) {
            openComparison(*m_subject.comparison);
        } else {
            openAlone();
        }
        m_report.m_title = m_subject.title.empty() ? m_report.m_title : m_subject.title;
        if (!m_subject.comparison) {
            close("Accuracy", evalsTable(allEvalsOf(m_sides.back().second)));
            addShifts();
        }
        close("Arms", armsTable(armsOf(m_sides.back().second.points)));
        addFailures();
        addBuckets();
        addStatements();
        detail("Notes",
               findingsOf([](const Finding& finding) { return finding.severity == Severity::Note || finding.waiver; }));
        if (const auto added = addProvenance(); !added) {
            return failure(added.error());
        }
        return std::move(m_report);
    }

private:
    void open(std::string heading, Prose::Block block)
    {
        m_report.m_opening.push_back({std::move(heading), std::move(block)});
    }
    void close(std::string heading, Prose::Block block)
    {
        m_report.m_closing.push_back({std::move(heading), std::move(block)});
    }

    void detail(std::string heading, Prose::Block block)
    {
        m_report.m_closing.push_back({std::move(heading), std::move(block), true});
    }

    Table cleaned(Table table) const
    {
        for (auto& row : table.rows) {
            for (Cell& cell : row) {
                cell.text = cell.text.empty() ? "" : m_report.clean(cell.text);
            }
        }
        return table;
    }

    Prose::List findingsOf(const std::function<bool(const Finding&)>& isWanted) const
    {
        Prose::List list;
        for (const auto& [finding, paragraph] : m_findings) {
            if (isWanted(*finding)) {
                list.items.push_back(paragraph);
            }
        }
        return list;
    }

    void openFindings(const std::string& heading, Severity severity)
    {
        open(heading, findingsOf([severity](const Finding& finding) { return finding.isStanding(severity); }));
    }

    void addSection(PrReport::Section section)
    {
        Presentation none;
        redact(section.chart, none, m_report.m_redactor);
        section.stem = stemOfTitle(m_report.clean(section.title));
        if (const int use = ++m_stems[section.stem]; use > 1 || section.stem.empty()) {
            section.stem += fmt::format("{}{}", section.stem.empty() ? "chart_" : "_", use);
        }
        m_report.m_sections.push_back(std::move(section));
    }

    void openComparison(const Comparison& comparison)
    {
        m_report.m_title = titleOf(comparison);
        for (const ComparedFinding& each : comparison.findings) {
            m_findings.emplace_back(&each.finding, paragraphOf(each));
        }
        openVerdict(comparison, {});
        addComparison(comparison);
    }

    /// A curve that the baseline lacks is still drawn, by itself.
    void openReview(const ReviewFrame& review)
    {
        m_report.m_redactor.addSecretsOf(review.findings);
        const Comparison* comparison = m_subject.comparison;
        // Its outcome leads, and then what moved.
        m_report.m_opening = {review.opening.front()};
        if (comparison) {
            openVerdict(*comparison, "Against the baseline, ");
        }
        m_report.m_opening.insert(m_report.m_opening.end(), review.opening.begin() + 1, review.opening.end());
        if (comparison) {
            addComparison(*comparison);
        }
        if (PointList alone = uncompared(review.points, comparison); !alone.empty()) {
            Chart chart = buildChart(*m_subject.dataset, m_subject.options, std::move(alone));
            open("Caveats", listOf(comparison ? std::vector<Caveat>() : chart.caveats));
            addPanels(std::move(chart), comparison ? ", without a baseline" : "");
        } else if (!comparison && !review.points.empty()) {
            open("Caveats", listOf(caveatsOf(*m_subject.dataset, {})));
        }
    }

    void openVerdict(const Comparison& comparison, const std::string& lead)
    {
        constexpr std::size_t mostChanges = 5;
        constexpr std::size_t longestLead = 320;
        Prose::Paragraph verdict = verdictOf(comparison);
        verdict.lead = lead.empty() ? verdict.lead : lead + uncapitalised(verdict.lead);
        // Its other sentences say what the table does.
        verdict.text = comparison.sentences.front();
        // Under a title that has its gist, a long one can wait.
        const bool waits =
            lead.empty() && m_subject.title.empty() && verdict.text.size() > longestLead && !gistOf(comparison).empty();
        open({}, waits ? Prose::Paragraph() : verdict);
        open({}, Prose::Tiles{tilesOf(comparison)});
        open({}, whyOf(comparison));
        open({}, largestChangesTable(comparison, mostChanges));
        open({}, waits ? verdict : Prose::Paragraph());
        m_report.m_opening.push_back(
            {{}, Prose::Paragraph{join({comparison.sentences.begin() + 1, comparison.sentences.end()}, " ")}, true});
        open({}, sidesOf(comparison));
        open({}, listOf(comparison.caveats));
    }

    PrReport::Section sectionOf(ComparedPanel panel, const Comparison& comparison) const
    {
        const ChartOptions& options = m_subject.options;
        PrReport::Section section{
            title(panel.key), {}, comparisonChart(comparison, panel.curves, options.logX, options.logY), {}, {}};
        const Axes axes = section.chart.axes;
        section.description = fmt::format("{} against {} on {}: the fronts of base and candidate{}",
                                          labelWithUnit(axes.y), labelWithUnit(axes.x), section.title,
                                          section.chart.panels.size() > 1 ? ", and their ratio" : "");
        if (!section.chart.panels.back().bars.empty()) {
            section.description = fmt::format("Base and candidate as bars, on {}", section.title);
        }
        const auto isSteady = [](const auto& each) { return each.verdict == Verdict::WithinNoise; };
        section.matters = !std::ranges::all_of(panel.curves, isSteady);
        std::ranges::sort(panel.pairs, {}, [this](const Pair* pair) { return m_ranks.at(pair); });
        section.tables = tablesOf(panel, comparison);
        if (section.tables.size() > 1) {
            std::ranges::stable_partition(section.tables.front().rows, standsOut);
        }
        const auto steady =
            std::ranges::count_if(panel.pairs, [&isSteady](const Pair* pair) { return isSteady(*pair); });
        if (auto& rows = section.tables.back().rows; section.matters && comparison.pairs.size() > 1) {
            section.steadyRows = {section.tables.back().headings, {rows.end() - steady, rows.end()}};
            rows.erase(rows.end() - steady, rows.end());
        }
        return section;
    }

    void addComparison(const Comparison& comparison)
    {
        constexpr std::size_t mostInSight = 8;
        openFindings("Errors", Severity::Error);
        open("Capacity within the limits", capacityTable(comparison));
        open("Accuracy", accuracyTable(comparison.accuracy));
        m_report.m_closing.push_back(
            {"What differs", differencesTable(comparison), comparison.differences.size() > mostInSight});
        close("Warnings", findingsOf([](const Finding& finding) { return finding.isStanding(Severity::Warning); }));
        std::vector<ComparedPanel> panels = panelsOf(comparison);
        for (const Pair* pair : gravestFirst(comparison)) {
            m_ranks.emplace(pair, m_ranks.size());
        }
        std::ranges::stable_sort(panels, {}, [this](const ComparedPanel& panel) {
            std::size_t first = m_ranks.size();
            for (const Pair* pair : panel.pairs) {
                first = std::min(first, m_ranks.at(pair));
            }
            return std::pair(std::ranges::all_of(panel.curves,
                                                 [](const ComparedCurve& curve) {
                                                     return curve.verdict.value_or(Verdict::WithinNoise) ==
                                                            Verdict::WithinNoise;
                                                 }),
                             first);
        });
        for (const ComparedPanel& panel : panels) {
            PrReport::Section section = sectionOf(panel, comparison);
            section.isFolded = !section.matters && &panel != &panels.front();
            addSection(std::move(section));
        }
        m_report.m_closing.push_back(
            {"On one side only", unpairedTable(comparison), !comparison.isIncomplete && !comparison.pairs.empty()});
        m_report.m_csv["deltas.csv"] = asCsvInParts(
            comparison.pairs, [this](std::span<const Pair> pairs) { return cleaned(deltasCsvTable(pairs)); });
    }

    /// Other kinds of evidence have sections of their own, unless they are all that there is.
    Chart servingChart() const
    {
        ChartOptions options = m_subject.options;
        const PointList& points = m_sides.front().second.points;
        const auto isServing = [](const Point* point) { return point->bucket == Bucket::Serving; };
        if (!options.filter.wanted().contains(Attribute::Bucket) && !std::ranges::all_of(points, isServing) &&
            std::ranges::any_of(points, [&](const Point* point) { return isServing(point) && point->ok(); })) {
            options.filter.want(Attribute::Bucket, "serving", true);
        }
        return buildChart(*m_subject.dataset, options);
    }

    void openAlone()
    {
        const Dataset& dataset = *m_subject.dataset;
        const PointList& points = m_sides.front().second.points;
        m_checks = checkResults(points, dataset.resultConfigs, m_sides.front().second.evals);
        std::erase_if(m_checks, [](const Finding& finding) { return !finding.isOnResults(); });
        const std::set<std::string> sweeps = sweepsOf(points);
        std::vector<const Finding*> findings;
        for (const auto* list : {&dataset.lint.findings, &std::as_const(m_checks)}) {
            for (const Finding& finding : *list) {
                // A checkout has hundreds of sweeps. Once the results are known to be of some, the others do not
                // matter.
                if (finding.origin == nullptr || sweeps.empty() || sweeps.contains(finding.sweep)) {
                    findings.push_back(&finding);
                    m_findings.emplace_back(&finding, paragraphOf(finding));
                }
            }
        }
        Chart chart = servingChart();
        m_report.m_title = chart.title;
        const bool hasError =
            std::ranges::any_of(findings, [](const Finding* each) { return each->isStanding(Severity::Error); }) ||
            std::ranges::any_of(points,
                                [](const Point* run) { return run->bucket == Bucket::Correctness && !run->ok(); });
        open({}, Prose::Paragraph{
                     fmt::format("The checks of {}{} give {}.", counted(points.size(), "run"),
                                 dataset.lint.trees.empty()
                                     ? ", without their recipes,"
                                     : " and " + counted(sweeps.empty() ? dataset.lint.sweepCount() : sweeps.size(),
                                                         "sweep's recipes", "sweeps' recipes"),
                                 severityCounts(findings)),
                     hasError ? "Not to be taken as it stands." : "No error found."});
        open({}, listOf(chart.caveats));
        openFindings("Errors", Severity::Error);
        openFindings("Warnings", Severity::Warning);
        addBest(points);
        addPanels(std::move(chart), {});
    }

    void addBest(const PointList& points)
    {
        constexpr std::size_t mostChoices = 5;
        const ChartOptions& options = m_subject.options;
        if (options.filter.limits().empty() && !options.rate) {
            return;
        }
        const BestAnswer answer = BestAnswer::of(*m_subject.dataset, points, options.filter.limits(), options.rate);
        for (const Ranking& ranking : answer.rankings) {
            Table table = answer.tableOf(ranking, mostChoices);
            table.dropEmptyColumns();
            open("Best for " + title(ranking.key), answer.sentenceOn(ranking));
            open({}, std::move(table));
        }
        std::vector<Caveat> notes = answer.caveats;
        std::erase_if(notes, [](const Caveat& caveat) { return caveat.isWarning; });
        open({}, listOf(notes));
    }

    void addShifts()
    {
        const PointList& points = m_sides.back().second.points;
        if (const auto series = datedSeriesOf(points, m_subject.options.axes); !series.empty()) {
            const auto histories = historiesOf(series, m_subject.options.axes, {}, NoiseModel(points, {}, {}));
            close("Lasting shifts", shiftsTable(shiftsOf(histories)));
        }
    }

    void addPanels(Chart chart, const std::string& titleEnd)
    {
        chart.points.clear();
        const bool areMany = putBestFilledFirst(chart);
        std::size_t place = 0;
        for (ChartPanel& panel : std::exchange(chart.panels, {})) {
            PrReport::Section section{title(panel.key) + titleEnd, {}, chart, {}, {frontTable(panel)},
                                      listOf(panel.caveats)};
            section.description =
                fmt::format("{} against {} on {}, with {}", labelWithUnit(panel.axes.y), labelWithUnit(panel.axes.x),
                            section.title, counted(panel.curves.size(), "Pareto front"));
            section.matters = std::ranges::any_of(panel.caveats, &Caveat::isWarning);
            section.isFolded = areMany && place++ >= Chart::fewPanels;
            if (!panel.curves.empty()) {
                section.chart.panels.push_back(std::move(panel));
            }
            addSection(std::move(section));
        }
    }

    void addFailures()
    {
        Table table{{"Side", "Workload", "Run", "Reason"}, {}};
        for (const auto& [noun, side] : m_sides) {
            for (const Point* run : side.points) {
                if (!run->ok() && run->bucket != Bucket::Correctness) {
                    table.rows.push_back({Cell::of(noun), Cell::of(panelTitleOf(*run)), Cell::of(describeRun(*run)),
                                          Cell::of(reasonOf(*run))});
                }
            }
        }
        table.dropEmptyColumns();
        close("Failed runs", std::move(table));
    }

    std::string reasonOf(const Point& run) const { return run.reason.limitedTo(m_subject.disclosure.errorText).text(); }

    void addBuckets()
    {
        const PointList& points = m_sides.back().second.points;
        Prose::List gates;
        for (const auto& [noun, side] : m_sides) {
            for (const Point* gate : side.points) {
                if (gate->bucket == Bucket::Correctness) {
                    gates.items.push_back(
                        {squeezed(fmt::format("{} {} {} {}", noun, gate->label(Label::Model).text(),
                                              gate->label(Label::Arm).text(),
                                              gate->ok() ? gate->setting("classification") : reasonOf(*gate))),
                         capitalised(name(gateOutcome(*gate))) + ":"});
                }
            }
        }
        close("Correctness gate", std::move(gates));
        for (const auto& [bucket, heading] :
             {std::pair(Bucket::Supplemental, "Supplemental runs, apart from the results above"),
              std::pair(Bucket::Direct, "Direct runs, which are no serving results"),
              std::pair(Bucket::Trace, "Traced runs, which are no serving results")}) {
            close(heading, bucketTable(points, bucket));
        }
    }

    void addStatements()
    {
        Statements said = m_subject.statements;
        for (const auto& [noun, side] : m_sides) {
            // What was claimed of the base is not claimed of this change.
            if (noun != "base") {
                said.add(side.dataset->statements());
            }
        }
        Prose::List list;
        for (const std::string& line : said.lines()) {
            const std::size_t colon = line.find(": ");
            list.items.push_back({line.substr(colon + 2), line.substr(0, colon + 1)});
        }
        close("Claims and non-claims", std::move(list));
    }

    static Prose::Paragraph originsOf(const std::string& noun, const PointList& points)
    {
        std::set<std::string> dates;
        std::set<std::string> images;
        for (const Point* run : points) {
            dates.insert(run->label(Label::Date).text());
            images.insert(run->label(Label::Image).text());
        }
        dates.erase("");
        images.erase("");
        std::string text = counted(points.size(), "run");
        if (!dates.empty()) {
            text += dates.size() == 1 ? " of " + *dates.begin()
                                      : fmt::format(" from {} to {}", *dates.begin(), *dates.rbegin());
        }
        text += images.empty() ? "." : fmt::format(", on {}.", joinAtMost({images.begin(), images.end()}, 6));
        return {text, noun.empty() ? "" : capitalised(noun) + ":"};
    }

    Table pointsTable(std::span<const Point* const> points, const std::string& side,
                      const snapshot::SourceIndex& index) const
    {
        Table table = pointsCsvTable(points);
        const auto column = [&table](std::string_view heading) {
            return static_cast<std::size_t>(std::ranges::find(table.headings, heading) - table.headings.begin());
        };
        // Newer columns come after it, so that the older keep their places.
        const auto sideAt = static_cast<std::ptrdiff_t>(column("tags"));
        for (std::size_t i = 0; i < points.size(); ++i) {
            std::vector<Cell>& row = table.rows[i];
            row[column("path")] = Cell::of(index.nameOf(*points[i]->source.file));
            row[column("reason")] = Cell::of(reasonOf(*points[i]));
            row.insert(row.begin() + sideAt, Cell::of(side));
        }
        table.headings.insert(table.headings.begin() + sideAt, "side");
        return cleaned(std::move(table));
    }

    Result<void> addProvenance()
    {
        if (m_sides.back().second.points.empty() && m_subject.review != nullptr) {
            detail("Provenance", Prose::Command{shell::quotedLine(m_subject.command)});
            return {};
        }
        Prose::List origins;
        Table sources{{"Side", "Source", "SHA-256"}, {}};
        std::string& all = m_report.m_csv[std::string(reportPointsFile)];
        for (const auto& [noun, side] : m_sides) {
            const auto index = snapshot::SourceIndex::of(withSubjects(side.points, allEvalsOf(side)));
            if (!index) {
                return failure(index.error());
            }
            origins.items.push_back(originsOf(noun, side.points));
            const bool isToldAlready =
                &side != &m_sides.front().second && side.dataset == m_sides.front().second.dataset;
            for (const Problem& problem :
                 isToldAlready ? std::vector<Problem>() : side.dataset->problemsAndQuestions()) {
                origins.items.push_back(
                    {describe(Problem{std::string(fileNameOf(problem.path)), problem.line, problem.message}),
                     "Not read:"});
            }
            for (const auto& [name, sha256] : index->hashes()) {
                sources.rows.push_back({Cell::of(noun), Cell::of(name), Cell::of(sha256)});
            }
            const std::string own = asCsvInParts(side.points, [&, &whose = noun](std::span<const Point* const> points) {
                return pointsTable(points, whose, *index);
            });
            all.append(own, all.empty() ? 0 : own.find('\n') + 1);
        }
        sources.dropEmptyColumns();
        detail("Provenance", std::move(origins));
        detail({}, std::move(sources));
        detail({}, Prose::Paragraph{std::string(provenanceLine)});
        detail({}, Prose::Command{shell::quotedLine(m_subject.command)});
        return {};
    }

    const ReportSubject& m_subject;
    std::vector<std::pair<std::string, ComparedSide>> m_sides;
    std::vector<Finding> m_checks;
    std::vector<std::pair<const Finding*, Prose::Paragraph>> m_findings;
    std::map<std::string, int> m_stems;
    /// The place of each pair, the gravest first.
    std::map<const Pair*, std::size_t> m_ranks;
    PrReport m_report;
};

Result<PrReport> PrReport::of(const ReportSubject& subject)
{
    auto denied = DeniedPatterns::of(subject.disclosure.denied);
    return denied ? ReportGatherer(subject, std::move(*denied)).gather()
                  : failure(Problem{"--deny", {}, denied.error()});
}

} // namespace sweepscope
