#pragma once

#include "core/analysis/compare/history.h"
#include "ui/state/compare_state.h"
#include "ui/state/newest_job.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace sweepscope {

class PanelPicture;
class TableView;

/// One series over its dates. Picking two of them asks for their comparison.
class HistoryPage : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPage(QWidget* parent = nullptr);

    void setDataset(std::shared_ptr<const Dataset> dataset);
    bool isComputing() const { return m_job.isRunning(); }

Q_SIGNALS:
    void comparisonRequested(const sweepscope::CompareChoice& choice);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// It holds the dataset that the series point into.
    struct Past {
        std::shared_ptr<const Dataset> dataset;
        std::vector<DatedSeries> series;
        NoiseModel noise;
        std::set<Metric> metrics;
        /// The lasting shifts of all series, and for each row the place of its series.
        Table shifts = {};
        std::vector<int> seriesOfShifts = {};
    };

    static Past pastOf(const std::shared_ptr<const Dataset>& dataset);

    void takeDataset();
    void showPast();
    /// Without `at`, where most days can be read.
    void showSeries(std::optional<double> at);
    void pick(int day);
    void setPicked(std::optional<int> day);
    QString describe(int day) const;

    std::shared_ptr<const Dataset> m_dataset;
    std::shared_ptr<const Past> m_past;
    NewestJob m_job;
    History m_history;
    std::optional<Metric> m_metric;
    std::optional<int> m_picked;

    QComboBox* m_series;
    QComboBox* m_metrics;
    QLabel* m_atLabel;
    QDoubleSpinBox* m_at;
    QWidget* m_bar;
    QLabel* m_hint;
    PanelPicture* m_picture;
    TableView* m_table;
    TableView* m_shifts;
};

} // namespace sweepscope
