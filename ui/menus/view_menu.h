#pragma once

#include "ui/workspace/page.h"

#include <QList>

class QAction;
class QMenu;
class QSettings;

namespace sweepscope {

class Appearance;
class ExplorePage;
class ExploreState;
class Workspace;

struct ViewMenuTargets {
    ExploreState& shown;
    Appearance& appearance;
    /// Holds the choice of theme, which filling the menu also applies.
    QSettings& settings;
    QList<Page*> pages;
    /// Back and Forward; and those that show or hide a part of the window.
    QList<QAction*> steps;
    QList<QAction*> parts;
};

void fillViewMenu(QMenu& menu, const ViewMenuTargets& targets);

} // namespace sweepscope
