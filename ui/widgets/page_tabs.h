#pragma once

#include <QTabWidget>

class QDockWidget;

namespace sweepscope {

/// The pages of the window. The docks serve Explore, and give their room to any other page while that shows.
class PageTabs : public QTabWidget {
    Q_OBJECT
public:
    PageTabs(QWidget* explore, QWidget* compare, QWidget* history, QWidget* lint, QWidget* runs);

    void setDocks(const QList<QDockWidget*>& docks) { m_docks = docks; }
    /// With nothing open, they have nothing to show.
    void setDocksWanted(bool areWanted);
    void showExplore() { setCurrentIndex(0); }
    void showCompare() { setCurrentIndex(1); }
    void showHistory() { setCurrentIndex(2); }
    void showLint() { setCurrentIndex(3); }
    void showRuns() { setCurrentIndex(4); }

private:
    void followPage();

    QList<QDockWidget*> m_docks;
    QList<QDockWidget*> m_putAway;
    bool m_areDocksWanted = true;
};

} // namespace sweepscope
