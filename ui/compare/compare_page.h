#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/analysis/view.h"
#include "ui/compare/compare_view.h"
#include "ui/compare/sides_bar.h"
#include "ui/compare/verdict_banner.h"
#include "ui/plots/chart_controls.h"
#include "ui/plots/panel_picture.h"
#include "ui/tables/table_tabs.h"
#include "ui/tables/table_view.h"
#include "ui/workspace/explore_state.h"
#include "ui/workspace/page.h"
#include "ui/workspace/report_source.h"

#include <map>
#include <memory>

class QCheckBox;
class QComboBox;
class QWidget;

namespace sweepscope {

/// The sides and their verdict, over one curve's fronts and ratio, over a row for each configuration.
class ComparePage : public Page {
    Q_OBJECT

public:
    explicit ComparePage(ExploreState& shown);

    const CompareViewPtr& view() const { return m_view; }

    Badge badge() const override;
    bool isComputing() const override { return m_job.isRunning(); }
    Inspected inspected() const override;
    void clearSelection() override { choose(nullptr); }
    std::optional<ShownChart> chart() const override;
    std::optional<ReportSource> report() const override;
    std::optional<ViewCall> command() const override;

protected:
    void follow() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeChartArea();
    void addTables();
    void showView();
    void showRows();
    void showSelection();
    void fitToWidth();
    /// Null for none.
    const Pair* chosenPair() const;
    const ComparedCurve* chosenCurve() const;
    void choose(const Pair* pair);
    void choose(const ComparedCurve& curve);
    void chooseMark(const Mark& mark);

    CompareViewPtr m_view = std::make_shared<const CompareView>();
    /// What the newest view, finished or not, is of.
    std::tuple<std::shared_ptr<const Dataset>, CompareChoice, ChartOptions> m_asked;
    NewestJob m_job;
    /// How many of the view's pairs the table lists; nothing until it does.
    std::optional<std::size_t> m_listed;
    std::optional<std::pair<const ComparedCurve*, Annotations>> m_drawn;

    SidesBar* m_sides;
    VerdictBanner* m_banner;
    ChartControls* m_controls;
    QComboBox* m_curves;
    PanelPicture* m_fronts;
    PanelPicture* m_ratio;
    QWidget* m_chartArea;
    TableTabs* m_tabs;
    TableView* m_pairs;
    QCheckBox* m_changedOnly;
    std::map<std::string, TableView*> m_tables;
};

} // namespace sweepscope
