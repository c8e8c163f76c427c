#pragma once

#include "ui/workspace/explore_state.h"

#include <QObject>

class QLabel;
class QStatusBar;
class QToolButton;

namespace sweepscope {

/// Fills a status bar: how much is on show, the progress of a load, and what needs attention.
class StatusLine : public QObject {
    Q_OBJECT

public:
    StatusLine(ExploreState& shown, QStatusBar& bar);

Q_SIGNALS:
    void problemsRequested();
    void columnsRequested();

private:
    void showView(const ExploreView& view);

    QLabel* m_summary;
    QToolButton* m_findings;
    QToolButton* m_problems;
    QToolButton* m_columns;
};

} // namespace sweepscope
