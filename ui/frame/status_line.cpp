#include "ui/frame/status_line.h"

#include "core/support/text.h"
#include "ui/frame/load_status.h"
#include "ui/qt_text.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"

#include <QIcon>
#include <QLabel>
#include <QStatusBar>
#include <QToolButton>

namespace sweepscope {

StatusLine::StatusLine(ExploreState& shown, QStatusBar& bar)
    : QObject(&bar),
      m_summary(new QLabel),
      m_findings(new QToolButton),
      m_problems(new QToolButton),
      m_columns(new QToolButton)
{
    m_summary->setAccessibleName("Summary");
    m_summary->setIndent(6);
    m_summary->setForegroundRole(QPalette::PlaceholderText);
    bar.setSizeGripEnabled(false);
    bar.addWidget(m_summary, 1);
    bar.addPermanentWidget(new LoadStatus(shown.workspace()));
    for (QToolButton* button : {m_columns, m_problems, m_findings}) {
        button->setAutoRaise(true);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        bar.addPermanentWidget(button);
    }
    m_columns->setAccessibleName("Columns to settle");
    m_findings->setObjectName("findingsCount");
    m_problems->setObjectName("problemsCount");
    connect(m_findings, &QToolButton::clicked, this, [&shown] { shown.workspace().showPage(PageId::Lint); });
    connect(m_problems, &QToolButton::clicked, this, &StatusLine::problemsRequested);
    connect(m_columns, &QToolButton::clicked, this, &StatusLine::columnsRequested);
    connect(&shown, &ExploreState::viewChanged, this, [this, &shown] { showView(*shown.view()); });
    showView(*shown.view());
}

void StatusLine::showView(const ExploreView& view)
{
    const Dataset& dataset = *view.dataset;
    const std::size_t shown = view.chart.points.size();
    const std::string share = shown == dataset.points.size() ? "" : readable(static_cast<double>(shown)) + " of ";
    const std::string summary =
        share + counted(dataset.points.size(), "point") + " in " + counted(view.chart.panels.size(), "panel");
    const std::string awaited =
        dataset.awaitedFiles.empty() ? "" : "  ·  waiting for " + counted(dataset.awaitedFiles.size(), "file");
    m_summary->setText(dataset.points.empty() && awaited.empty() ? QString() : plain(summary + awaited));

    // These two read on light and dark alike.
    const QColor red = Theme::dark().error;
    const QColor amber = Theme::dark().warning;

    m_findings->setVisible(!dataset.sources.empty());
    const std::vector<const Finding*> findings = dataset.findings();
    const auto worst = findings.empty() ? std::pair(true, Severity::Note) : findings.front()->rank();
    m_findings->setText(
        plain(capitalised(severityCounts(findings)) + (dataset.lint.trees.empty() ? "; no recipes open" : "")));
    m_findings->setIcon(worst.first || worst.second == Severity::Note
                            ? QIcon()
                            : dotIcon(worst.second == Severity::Error ? red : amber));
    m_problems->setVisible(!dataset.problems.empty());
    m_problems->setText(plain(counted(dataset.problems.size(), "problem") + " reading files"));
    m_problems->setIcon(dotIcon(red));
    m_columns->setVisible(!dataset.questions.empty());
    m_columns->setText(plain(counted(dataset.questions.size(), "column") + " to settle"));
    m_columns->setIcon(dotIcon(amber));
}

} // namespace sweepscope
