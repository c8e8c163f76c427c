#include "ui/menus/view_menu.h"

#include "ui/pages/explore_page.h"
#include "ui/state/workspace.h"
#include "ui/theme/appearance.h"
#include "ui/widgets/page_tabs.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QMenu>
#include <QSettings>

namespace sweepscope {
namespace {

constexpr auto themeKey = "view/theme";

struct ThemeItem {
    ThemeChoice choice;
    const char* text;
    const char* stored;
};

void fillThemeMenu(QMenu& menu, Appearance& appearance, QSettings& settings)
{
    auto* group = new QActionGroup(&menu);
    ThemeChoice remembered = ThemeChoice::System;
    for (const ThemeItem item :
         {ThemeItem{ThemeChoice::System, "Follow &System", "system"}, ThemeItem{ThemeChoice::Light, "&Light", "light"},
          ThemeItem{ThemeChoice::Dark, "&Dark", "dark"}}) {
        QAction* action = menu.addAction(item.text, &appearance, [&appearance, &settings, item] {
            settings.setValue(themeKey, item.stored);
            appearance.choose(item.choice);
        });
        action->setCheckable(true);
        group->addAction(action);
        QObject::connect(&menu, &QMenu::aboutToShow, action,
                         [&appearance, action, item] { action->setChecked(appearance.choice() == item.choice); });
        if (settings.value(themeKey) == item.stored) {
            remembered = item.choice;
        }
    }
    appearance.choose(remembered);
}

/// Undoes the innermost thing: a load, an enlarged panel, an isolated series, the selection.
void goBack(Workspace& workspace, ExploreState& explore)
{
    if (workspace.isLoading()) {
        workspace.cancel();
    } else if (explore.presentation().enlarged) {
        explore.editPresentation([](Presentation& presentation) { presentation.enlarged.reset(); });
    } else if (const auto focus = explore.options().focus) {
        explore.toggleFocus(*focus);
    } else {
        explore.select(nullptr);
    }
}

} // namespace

void fillViewMenu(QMenu& menu, const ViewMenuTargets& targets)
{
    ExploreState& explore = targets.explore;
    menu.addAction("&Explore", QKeySequence("Ctrl+5"), &targets.pages, &PageTabs::showExplore);
    menu.addAction("C&ompare", QKeySequence("Ctrl+6"), &targets.pages, &PageTabs::showCompare);
    menu.addAction("&History", QKeySequence("Ctrl+7"), &targets.pages, &PageTabs::showHistory);
    menu.addAction("L&int", QKeySequence("Ctrl+4"), &targets.pages, &PageTabs::showLint);
    menu.addAction("&Runs", QKeySequence("Ctrl+8"), &targets.pages, &PageTabs::showRuns);
    menu.addSeparator();
    menu.addActions(targets.page.chartSwitches());
    menu.addSeparator();
    menu.addAction("Reset &Zoom", QKeySequence("Ctrl+0"), &explore, [&explore] {
        explore.editPresentation([](Presentation& presentation) { presentation.zoom.clear(); });
    });
    menu.addAction("Default &Axes", &explore,
                   [&explore] { explore.editOptions([](ChartOptions& options) { options.axes = {}; }); });
    menu.addAction("&Back", QKeySequence(Qt::Key_Escape), &explore,
                   [&workspace = targets.workspace, &explore] { goBack(workspace, explore); });
    menu.addSeparator();
    for (QDockWidget* dock : targets.docks) {
        menu.addAction(dock->toggleViewAction());
    }
    menu.addSeparator();
    fillThemeMenu(*menu.addMenu("&Theme"), targets.appearance, targets.settings);
}

} // namespace sweepscope
