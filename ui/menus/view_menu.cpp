#include "ui/menus/view_menu.h"

#include "core/recipes/measure.h"
#include "ui/plots/chart_switches.h"
#include "ui/theme/appearance.h"
#include "ui/workspace/workspace.h"

#include <QAction>
#include <QActionGroup>
#include <QKeySequence>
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
void escape(ExploreState& shown, const QList<Page*>& pages)
{
    Workspace& workspace = shown.workspace();
    const PageId page = workspace.view().page;
    if (workspace.loader().isLoading()) {
        workspace.cancel();
    } else if (page == PageId::Explore && shown.presentation().enlarged) {
        workspace.editView([](WindowView& view) { view.presentation.enlarged.reset(); });
    } else if (const auto focus = shown.options().focus; focus && page == PageId::Explore) {
        shown.toggleFocus(*focus);
    } else {
        pages.at(static_cast<qsizetype>(page))->clearSelection();
    }
}

} // namespace

void fillViewMenu(QMenu& menu, const ViewMenuTargets& targets)
{
    ExploreState& shown = targets.shown;
    menu.addActions(targets.steps);
    menu.addSeparator();
    for (const Page* page : targets.pages) {
        menu.addAction(page->about().name, QKeySequence(page->about().shortcut), &shown,
                       [&shown, id = page->about().id] { shown.workspace().showPage(id); });
    }
    menu.addSeparator();
    for (const ChartSwitch& each : chartSwitchesOf(shown)) {
        QAction* action = menu.addAction(each.menuText, QKeySequence(each.shortcut));
        action->setCheckable(true);
        QObject::connect(action, &QAction::triggered, &shown, each.turn);
        QObject::connect(&shown.workspace(), &Workspace::viewChanged, action,
                         [action, isOn = each.isOn] { action->setChecked(isOn()); });
    }
    menu.addSeparator();
    menu.addAction("Reset &Zoom", QKeySequence("Ctrl+0"), &shown,
                   [&shown] { shown.editPresentation([](Presentation& presentation) { presentation.zoom.clear(); }); });
    menu.addAction("Default &Axes", &shown,
                   [&shown] { shown.editOptions([](ChartOptions& options) { options.axes = {}; }); });
    menu.addAction("Step &Out", QKeySequence(Qt::Key_Escape), &shown,
                   [&shown, pages = targets.pages] { escape(shown, pages); });
    menu.addSeparator();
    menu.addActions(targets.parts);
    menu.addSeparator();
    fillThemeMenu(*menu.addMenu("&Theme"), targets.appearance, targets.settings);
}

} // namespace sweepscope
