#include "ui/widgets/findings_pane.h"

#include "core/report/lint_report.h"
#include "ui/qt_text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/plain_tree.h"

#include <QEvent>
#include <QTextBrowser>

namespace sweepscope {
namespace {

QString explanation(const Finding& finding, const Theme& theme)
{
    QString text = "<p><b>" + html(finding.rule) + "</b> in " + html(finding.sweep + ", " + finding.block) + "</p><p>" +
                   html(finding.message) + "</p>";
    for (const Location& location : finding.locations) {
        const std::string shown = location.isDefault ? settingOf(location) : std::string(trimmed(location.sourceLine));
        text += "<p><code>" + html(shown) + "</code><br><span style='color:" + theme.mutedText.name() + "'>" +
                html(placeOf(location)) + "</span></p>";
    }
    return text;
}

QString overview(const LintReport& report)
{
    if (report.sweeps == 0) {
        return "<p>No recipes are open, so nothing has been checked. Open a checkout that holds a "
               "<code>*-master.yaml</code> to look for mixed chat templates, tokenizers and host tuning.</p>";
    }
    return "<p>" + html(summaryOf(report)) + "</p>";
}

} // namespace

FindingsPane::FindingsPane(QWidget* parent)
    : QSplitter(parent), m_list(makeTwoColumnTree("Findings", 1)), m_details(new QTextBrowser)
{
    m_list->setFrameShape(NoFrame);
    m_details->setFrameShape(NoFrame);
    m_details->setAccessibleName("Finding details");
    m_details->setOpenLinks(false);
    addWidget(m_list);
    addWidget(m_details);
    setSizes({1000, 1100});
    connect(m_list, &QTreeWidget::currentItemChanged, this, &FindingsPane::explainCurrent);
}

void FindingsPane::setDataset(std::shared_ptr<const Dataset> dataset)
{
    m_list->clear();
    m_dataset = std::move(dataset);
    rebuild();
}

void FindingsPane::changeEvent(QEvent* event)
{
    QSplitter::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        rebuild();
    }
}

void FindingsPane::rebuild()
{
    const LintReport& report = m_dataset->lint;
    const Theme& theme = Theme::of(palette());
    const int current = std::max(m_list->indexOfTopLevelItem(m_list->currentItem()), 0);
    m_list->clear();
    for (const Finding& finding : report.findings) {
        auto* item =
            new QTreeWidgetItem(m_list, {plain(std::string(name(finding.severity)) + ": " + std::string(finding.rule)),
                                         plain(finding.sweep + ", " + finding.block)});
        item->setIcon(0, dotIcon(finding.severity == Severity::Error ? theme.error : theme.warning));
    }
    if (!report.unchecked.empty()) {
        QTreeWidgetItem* group = addGroup(*m_list, QString("Not checked (%1)").arg(report.unchecked.size()));
        group->setExpanded(false);
        for (const Unchecked& unchecked : report.unchecked) {
            new QTreeWidgetItem(group, {plain(shortened(unchecked.sweep, 36)), plain(unchecked.what)});
        }
    }
    m_list->setVisible(m_list->topLevelItemCount() > 0);
    m_list->setCurrentItem(m_list->topLevelItem(current));
    explainCurrent();
}

void FindingsPane::explainCurrent()
{
    const LintReport& report = m_dataset->lint;
    const QModelIndex index = m_list->currentIndex();
    const auto row = static_cast<std::size_t>(index.row());
    if (index.parent().isValid()) {
        const Unchecked& unchecked = report.unchecked.at(row);
        m_details->setHtml("<p><b>" + html(unchecked.sweep) + "</b></p><p>" +
                           html(unchecked.what + " was not checked, as " + unchecked.reason + ".") + "</p>");
    } else if (index.isValid() && row < report.findings.size()) {
        m_details->setHtml(explanation(report.findings[row], Theme::of(palette())));
    } else {
        m_details->setHtml(overview(report));
    }
}

} // namespace sweepscope
