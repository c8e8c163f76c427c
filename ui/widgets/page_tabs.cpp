#include "ui/widgets/page_tabs.h"

#include <QDockWidget>
#include <QTabBar>

namespace sweepscope {

PageTabs::PageTabs(QWidget* explore, QWidget* compare, QWidget* history, QWidget* lint, QWidget* runs)
{
    setAccessibleName("Pages");
    setDocumentMode(true);
    tabBar()->setDrawBase(false);
    addTab(explore, "Explore");
    addTab(compare, "Compare");
    addTab(history, "History");
    addTab(lint, "Lint");
    addTab(runs, "Runs");
    connect(this, &QTabWidget::currentChanged, this, &PageTabs::followPage);
}

void PageTabs::followPage()
{
    if (currentIndex() == 0) {
        for (QDockWidget* dock : std::exchange(m_putAway, {})) {
            dock->show();
        }
        return;
    }
    for (QDockWidget* dock : std::as_const(m_docks)) {
        if (!dock->isHidden()) {
            m_putAway << dock;
            dock->hide();
        }
    }
}

} // namespace sweepscope
