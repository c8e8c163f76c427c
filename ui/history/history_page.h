#pragma once

#include "core/analysis/compare/history.h"
#include "core/analysis/dataset.h"
#include "core/publish/view_command.h"
#include "ui/tables/table_tabs.h"
#include "ui/widgets/card.h"
#include "ui/widgets/chip_bar.h"
#include "ui/workspace/explore_state.h"
#include "ui/workspace/newest_job.h"
#include "ui/workspace/page.h"
#include "ui/workspace/workspace_state.h"

#include <QWidget>

#include <memory>

class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace sweepscope {

class PanelPicture;
class TableView;

/// One series over its dates. Picking two of them asks for their comparison.
class HistoryPage : public Page {
    Q_OBJECT

public:
    explicit HistoryPage(ExploreState& shown);

    Badge badge() const override;
    bool isComputing() const override { return m_job.isRunning(); }
    void clearSelection() override { setPicked({}); }
    std::optional<ShownChart> chart() const override;
    std::optional<ViewCall> command() const override;

protected:
    void follow() override;

private:
    /// It holds the dataset that the series point into.
    struct Past {
        std::shared_ptr<const Dataset> dataset;
        std::vector<DatedSeries> series;
        NoiseModel noise;

        /// The lasting shifts of all series, and for each row the place of its series.
        Table shifts = {};
        std::vector<int> seriesOfShifts = {};
        /// The series with the most days that have a value.
        std::size_t fullest = 0;
    };

    static Past pastOf(const std::shared_ptr<const Dataset>& dataset, const Filter& filter);
    void showPast();
    void showSeries();
    /// Null if there is none.
    const DatedSeries* chosenSeries() const;
    void choose(const HistoryChoice& choice);
    /// The filter, narrowed to the series on show.
    Filter filterOfSeries() const;
    void pick(int day);
    void setPicked(std::optional<int> day);
    QString describe(int day) const;

    /// What the newest past, finished or not, is of.
    std::pair<std::shared_ptr<const Dataset>, Filter> m_asked;
    std::shared_ptr<const Past> m_past;
    NewestJob m_job;
    History m_history;
    std::optional<HistoryChoice> m_drawn;
    std::optional<int> m_picked;

    QComboBox* m_series;
    QComboBox* m_metrics;
    QLabel* m_atLabel;
    QDoubleSpinBox* m_at;
    QWidget* m_bar;
    QLabel* m_hint;
    PanelPicture* m_picture;
    Card* m_answer;
    ChipBar* m_method;
    TableTabs* m_tabs;
    TableView* m_shifts;
    TableView* m_table;
};

} // namespace sweepscope
