#pragma once

#include <QList>

class QDockWidget;
class QMenu;
class QSettings;

namespace sweepscope {

class Appearance;
class ExplorePage;
class ExploreState;
class PageTabs;
class Workspace;

struct ViewMenuTargets {
    Workspace& workspace;
    ExploreState& explore;
    Appearance& appearance;
    /// Holds the choice of theme, which filling the menu also applies.
    QSettings& settings;
    PageTabs& pages;
    ExplorePage& page;
    QList<QDockWidget*> docks;
};

void fillViewMenu(QMenu& menu, const ViewMenuTargets& targets);

} // namespace sweepscope
