#pragma once

#include "core/publish/view_command.h"
#include "ui/explore/best_view.h"
#include "ui/plots/chart_controls.h"
#include "ui/plots/panel_grid.h"
#include "ui/plots/series_list.h"
#include "ui/tables/table_tabs.h"
#include "ui/tables/table_view.h"
#include "ui/workspace/page.h"

class QLabel;
class QSettings;
class QWidget;

namespace sweepscope {

/// The charts, over tables of their points, the best of those, evals and read-off values.
class ExplorePage : public Page {
    Q_OBJECT

public:
    ExplorePage(ExploreState& shown, QSettings& settings);

    Badge badge() const override;
    QWidget* sidePanel() const override { return m_series; }
    Inspected inspected() const override;
    void clearSelection() override { shown().select({}); }
    std::optional<ShownChart> chart() const override;
    std::optional<ViewCall> command() const override;

protected:
    void follow() override;

private:
    QWidget* makeChartArea();
    void showView();
    void showReadOff();
    void showSelection();
    void takeRows();

    ExploreViewPtr m_view;
    /// That of the read-off table.
    std::optional<Presentation> m_readOffShown;
    ChartControls* m_controls;
    SeriesList* m_series;
    PanelGrid* m_grid;
    QLabel* m_nothing;
    ChipBar* m_caveats;
    QWidget* m_chartArea;
    TableTabs* m_tabs;
    TableView* m_points;
    BestView* m_best;
    TableView* m_evals;
    TableView* m_readOff;
};

} // namespace sweepscope
