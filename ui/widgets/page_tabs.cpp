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
    followPage();
}

void PageTabs::setDocksWanted(bool areWanted)
{
    if (std::exchange(m_areDocksWanted, areWanted) != areWanted) {
        followPage();
    }
}

void PageTabs::followPage()
{
    // Else the widest page would crush the docks beside Explore.
    for (int i = 0; i < count(); ++i) {
        widget(i)->setSizePolicy(i == currentIndex() ? QSizePolicy::Preferred : QSizePolicy::Ignored,
                                 QSizePolicy::Preferred);
    }
    if (currentIndex() == 0 && m_areDocksWanted) {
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
