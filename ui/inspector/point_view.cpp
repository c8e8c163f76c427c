#include "ui/inspector/point_view.h"

#include "core/bench/draft/carried_plan.h"
#include "core/lint/eval_checks.h"
#include "core/readers/source_record.h"
#include "ui/inspector/recipe_pane.h"
#include "ui/qt_text.h"
#include "ui/theme/severity_look.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plain_tree.h"

#include <QFontDatabase>
#include <QFrame>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QVBoxLayout>
#include <fmt/format.h>

#include <QPushButton>
#include <map>

namespace sweepscope {
namespace {

constexpr int originRole = Qt::UserRole;

std::string accountOf(const Origin& origin)
{
    const std::string& detail = origin.detail.text();
    switch (origin.kind) {
    case Origin::Kind::Recorded:
        return "recorded as " + detail;
    case Origin::Kind::Derived:
    case Origin::Kind::Formula:
        return "derived: " + detail;
    default:
        return detail;
    }
}

QTreeWidgetItem* addRow(QTreeWidgetItem* group, std::string_view name, const std::string& value,
                        const Origin* origin = nullptr)
{
    auto* item =
        new QTreeWidgetItem(group, {plain(name), plain(value + (origin && origin->isInferred() ? " (inferred)" : ""))});
    const QString account = html(std::string(name) + ": " + value + (origin ? "; " + accountOf(*origin) : ""));
    item->setData(0, originRole, account);
    item->setToolTip(0, "<p>" + account + "</p>");
    item->setToolTip(1, item->toolTip(0));
    return item;
}

} // namespace

PointView::PointView(Workspace& workspace)
    : m_heading(makeWrappingLabel("Selected point")),
      m_latencies(new LatencyPane),
      m_tabs(new QTabWidget),
      m_metrics(makeTwoColumnTree("Metrics", 0)),
      m_settings(makeTwoColumnTree("Settings", 1)),
      m_recipe(new RecipePane(workspace)),
      m_record(new QPlainTextEdit),
      m_origin(makeWrappingLabel("Origin of the value")),
      m_run(makeButton("Run This Point…"))
{
    m_record->setAccessibleName("Source record");
    m_record->setReadOnly(true);
    m_record->setFrameShape(QFrame::NoFrame);
    m_record->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_record->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_tabs->setAccessibleName("Inspector");
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_metrics, "Metrics");
    m_tabs->addTab(m_settings, "Settings");
    m_tabs->addTab(m_latencies, "Latency");
    m_tabs->addTab(m_recipe, "Recipe");
    m_tabs->addTab(m_record, "Record");
    m_heading->setAlignment(Qt::AlignTop);
    m_heading->setTextInteractionFlags(Qt::TextBrowserInteraction);
    connect(m_heading, &QLabel::linkActivated, this, [this, &workspace](const QString& link) {
        Q_EMIT workspace.findingRequested(nullptr, m_point->findings.at(link.toUInt()));
    });
    m_origin->setForegroundRole(QPalette::PlaceholderText);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_heading);

    layout->addWidget(m_tabs, 1);
    layout->addWidget(m_origin);
    layout->addWidget(m_run, 0, Qt::AlignLeft);

    m_run->setToolTip("Fill in a plan with its flags, lengths and load. Nothing starts yet.");
    connect(m_run, &QPushButton::clicked, this, [this, &workspace] {
        CarriedPlan plan = planFor(*m_point);
        workspace.offerPlan({std::move(plan.text), std::move(plan.folder)});
    });

    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        m_origin->setVisible(m_tabs->currentIndex() <= m_tabs->indexOf(m_settings));
        showRecord();
    });
    for (QTreeWidget* tree : {m_metrics, m_settings}) {
        tree->setIndentation(0);
        connect(tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
            m_origin->setText(item ? item->data(0, originRole).toString() : QString());
        });
    }
}

void PointView::setPoint(const Point* point, const Dataset& dataset)
{
    m_point = point;
    m_metrics->clear();
    m_settings->clear();
    m_recipe->setPoint(point, dataset);
    showRecord();
    if (!point) {
        return;
    }
    m_run->setVisible(point->bucket != Bucket::Correctness);
    offerTab(*m_tabs, m_tabs->indexOf(m_latencies), m_latencies->setRuns({point}));
    QString text = "<b>" + html(describeRun(*point)) + "</b><br>" + html(title(panelOf(*point)));
    if (point->bucket == Bucket::Correctness) {
        text = "<b>Correctness gate" + (point->ok() ? ": " + html(name(gateOutcome(*point))) : "") + "</b><br>" +
               html(point->label(Label::Model).text());
    }
    if (!point->ok()) {
        text += "<br><b>Failed:</b> " + html(point->reason.text());
    }
    for (const Symbol note : point->notes) {
        text += "<br><i>" + html(note.text()) + "</i>";
    }
    for (std::size_t i = 0; i < point->findings.size(); ++i) {
        text += "<br>" + findingLink(*point->findings[i], i);
    }
    m_heading->setText(text);
    showMetrics(*point);
    showSettings(*point);
    m_origin->setText("Choose a row to see where its value came from.");
}

void PointView::showMetrics(const Point& point)
{
    using enum MetricGroup;
    showEvals(point);
    for (const MetricGroup group : {Interactivity, Throughput, Latency, Energy, Efficiency, Speculation, Requests}) {
        std::map<std::string_view, QTreeWidgetItem*> unitGroups;
        for (const MetricInfo& row : allMetrics()) {
            const auto* fact = point.figures.find(row.metric);
            if (row.group != group || !fact) {
                continue;
            }
            QTreeWidgetItem*& parent = unitGroups[row.unit];
            if (!parent) {
                parent = addGroup(*m_metrics, plain(label(group)) + " (" + plain(row.unit) + ")");
            }
            addRow(parent, row.label, readable(fact->value), &fact->origin)
                ->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            if (const auto range = point.ranges.find(row.metric); range != point.ranges.end()) {
                addRow(parent, "    over the repeats", readable(range->second.low) + "–" + readable(range->second.high))
                    ->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            }
        }
    }
}

void PointView::showEvals(const Point& point)
{
    if (point.evals.empty() && !point.lacksEval) {
        return;
    }
    QTreeWidgetItem* group = addGroup(*m_metrics, "Accuracy of its deployment");
    for (const Eval* eval : point.evals) {
        const Point& subject = eval->subject;
        const Origin origin = Origin::recorded(squeezed(
            fmt::format("{} of {} {}, in {}:{}", eval->scores.empty() ? "an eval" : eval->scores.front().metric.text(),
                        describe(*eval), subject.label(Label::Date).text(), subject.source.file->displayPath,
                        subject.source.line)));
        if (!eval->isSubtask) {
            addRow(group, eval->task.text(), eval->result(), &origin)
                ->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
    if (point.evals.empty()) {
        addRow(group, "Never evaluated", "");
    }
}

void PointView::showSettings(const Point& point)
{
    std::vector<Field> fields(allLabels().begin(), allLabels().end());
    for (const MetricInfo& row : allMetrics()) {
        if (row.group == MetricGroup::Setup) {
            fields.emplace_back(row.metric);
        }
    }
    QTreeWidgetItem* setup = addGroup(*m_settings, "Set-up");
    for (const Field field : fields) {
        if (const Origin* origin = originOf(point, field)) {
            addRow(setup, heading(field), textOf(point, field), origin);
        } else if (field == Field(Label::Hardware) || field == Field(Metric::Gpus)) {
            addRow(setup, heading(field), "not recorded");
        }
    }
    for (const Tag& tag : point.tags) {
        if (tag.isListed() && !tag.isACopy()) {
            addRow(setup, tag.key.text(), tag.shownValue());
        }
    }
    if (!point.settings.empty()) {
        QTreeWidgetItem* options = addGroup(*m_settings, "Client and server");
        for (const Setting& setting : point.settings) {
            addRow(options, setting.name.text(), setting.value.text());
        }
    }
    QTreeWidgetItem* source = addGroup(*m_settings, "Source");
    addRow(source, "File", textOf(point, Attribute::Path));
    addRow(source, "Record", std::to_string(point.source.record) + ", from line " + std::to_string(point.source.line));
    addRow(source, "Format", std::string(point.source.format->name));
    for (const Source& other : point.alsoIn) {
        addRow(source, "Also in", other.file->displayPath);
    }
    if (point.isRetained()) {
        addRow(source, "Snapshot", point.source.file->snapshot);
    }
    addRow(source, "Bucket", std::string(name(point.bucket)));
    addRow(source, "Id", point.id);
}

/// Only while its tab shows: the file may be large, and is read again.
void PointView::showRecord()
{
    m_recordJob.drop();
    m_record->clear();
    if (!m_point || m_tabs->currentWidget() != m_record) {
        return;
    }
    m_recordJob.start(
        [source = m_point->source] {
            const auto record = sourceRecord(source);
            return record ? QString::fromStdString(*record) : plain(describe(record.error()));
        },
        [this](const QString& text) { m_record->setPlainText(text); });
}

} // namespace sweepscope
