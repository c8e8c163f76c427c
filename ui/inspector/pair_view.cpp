#include "ui/inspector/pair_view.h"

#include "core/model/recorded.h"
#include "core/render/text/comparison_tables.h"
#include "core/support/line_diff.h"
#include "core/support/lists.h"
#include "ui/qt_text.h"
#include "ui/widgets/controls.h"

#include <QPlainTextEdit>
#include <QTabWidget>
#include <QVBoxLayout>

#include <algorithm>
#include <array>

namespace sweepscope {
namespace {

using SideWords = std::array<std::string, 2>;

/// Only a pair that was judged says better or worse.
Table metricsTable(const Inspected& inspected, const SideWords& names)
{
    Table table{{"Metric", names[0], names[1], "Change"}, {}};
    std::vector<std::vector<Cell>> counts;
    for (const MetricInfo& row : allMetrics()) {
        const auto before = medianOf(inspected.sides[0], row.metric);
        const auto after = medianOf(inspected.sides[1], row.metric);
        if ((!before && !after) || row.group == MetricGroup::Setup) {
            continue;
        }
        Cell change = before && after && *before > 0
                          ? Cell::figure(signedPercent(*after / *before - 1), *after / *before - 1)
                          : Cell();
        if (const Delta* delta = inspected.pair ? inspected.pair->find(row.metric) : nullptr;
            delta != nullptr && delta->verdict != Verdict::NotComparable) {
            change.tone = toneOf(delta->verdict);
        }
        (row.group == MetricGroup::Requests ? counts : table.rows)
            .push_back({Cell::of(labelWithUnit(row.metric)), Cell::of(before), Cell::of(after), std::move(change)});
    }
    moveAll(counts, table.rows);
    return table;
}

/// Empty unless both have recipes whose files are open, and those differ.
std::string recipeDiffOf(const Point& before, const Point& after)
{
    const auto filesOf = [](const Point& run) {
        const Recipe* recipe = run.join ? run.join->recipe : nullptr;
        std::vector<TextFilePtr> files = recipe ? recipe->scripts : std::vector<TextFilePtr>();
        files.insert(files.begin(), recipe ? 1 : 0, recipe ? recipe->file : nullptr);
        return files;
    };
    const std::vector<TextFilePtr> old = filesOf(before);
    std::string diff;
    for (const TextFilePtr& file : old.empty() ? old : filesOf(after)) {
        // The recipes themselves are compared whatever their names, and the scripts that they run through by name.
        const auto other =
            file == after.join->recipe->file ? old.begin() : std::ranges::find(old, file->path(), &TextFile::path);
        if (other != old.end() && !(*other)->text().empty() && !file->text().empty()) {
            diff += unifiedDiff(file->path(), (*other)->text(), file->text());
        }
    }
    return diff;
}

QString headingOf(const Inspected& inspected, const SideWords& names, const Theme& theme)
{
    const Point& first = *inspected.sides[0].front();
    const Point& second = *inspected.sides[1].front();
    QString text;
    if (const Pair* pair = inspected.pair) {
        text = "<b>" + inColour(html(headline(pair->verdict)), theme.colourOf(toneOf(pair->verdict))) + "</b> " +
               html(shortened(listed(pair->reasons), 240)) + "<br>";
    }
    const bool isOnePanel = panelOf(first) == panelOf(second);
    text += isOnePanel ? html(title(panelOf(first))) + "<br>" : "";
    for (const bool isFirst : {true, false}) {
        const Point* run = isFirst ? &first : &second;
        const std::string image = recordedValue(*run, Recorded::Image);
        text += inColour("● ", theme.colourOf(SeriesStyle{0, 0, isFirst})) + "<b>" + html(names.at(isFirst ? 0 : 1)) +
                "</b> " + html((isOnePanel ? "" : title(panelOf(*run)) + ", ") + describeRun(*run)) +
                (image.empty() ? "" : "<br>" + inColour(html(shortened(image, 90)), theme.mutedText)) +
                (isFirst ? "<br>" : "");
    }
    return text;
}

} // namespace

PairView::PairView()
    : m_heading(makeWrappingLabel("Selected pair")),
      m_tabs(new QTabWidget),
      m_metrics(new TableView("Metrics of the pair")),
      m_differences(new TableView("Differences of the pair")),
      m_latencies(new LatencyPane),
      m_recipes(new CodeView(CodeView::Language::Diff, "Recipe lines that differ"))
{
    m_metrics->setWraps();
    m_differences->setWraps();
    m_recipes->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    m_tabs->setAccessibleName("Pair inspector");
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_metrics, "Metrics");
    m_tabs->addTab(m_differences, {});
    m_tabs->addTab(m_latencies, "Latency");
    m_tabs->addTab(m_recipes, "Recipe");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_heading);
    column->addWidget(m_tabs, 1);
}

void PairView::setPair(const Inspected& inspected)
{
    const SideWords names = inspected.pair ? SideWords{"Base", "Candidate"} : SideWords{"First", "Second"};
    const Point& first = *inspected.sides[0].front();
    const Point& second = *inspected.sides[1].front();
    m_heading->setText(headingOf(inspected, names, Theme::of(palette())));
    m_metrics->setTable(metricsTable(inspected, names));

    Table differences{{"Setting", names[0], names[1]}, {}};
    const auto given = [](const std::string& value) { return Cell::of(value.empty() ? "not given" : value); };
    for (const SetupDifference& each : differencesOf(first, second)) {
        differences.rows.push_back({Cell::of(each.name), given(each.base), given(each.candidate)});
    }
    m_tabs->setTabText(m_tabs->indexOf(m_differences), QString("Differs  %1").arg(differences.rows.size()));
    m_differences->setTable(std::move(differences));

    offerTab(*m_tabs, m_tabs->indexOf(m_latencies), m_latencies->setRuns({&first, &second}));
    const std::string diff = recipeDiffOf(first, second);
    m_recipes->setPlainText(QString::fromStdString(diff).remove('\r'));
    offerTab(*m_tabs, m_tabs->indexOf(m_recipes), !diff.empty());
}

} // namespace sweepscope
