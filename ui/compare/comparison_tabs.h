#pragma once

#include "core/render/text/table.h"
#include "ui/state/compare_state.h"

#include <QTabWidget>

class QCheckBox;
class QTextBrowser;

namespace sweepscope {

class TableView;

/// The tables under the charts. A tab with nothing in it is hidden.
class ComparisonTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit ComparisonTabs(QWidget* parent = nullptr);

    void setView(CompareViewPtr view);
    /// Scrolls the deltas to it.
    void revealCurve(std::size_t curve);

Q_SIGNALS:
    void curveChosen(std::size_t curve);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showTable(TableView& view, const QString& name, Table table);
    void showDeltas();
    void showFindings();

    CompareViewPtr m_view = std::make_shared<const CompareView>();
    TableView* m_deltas;
    TableView* m_fronts;
    TableView* m_capacity;
    TableView* m_accuracy;
    TableView* m_differences;
    TableView* m_unpaired;
    TableView* m_arms;
    QTextBrowser* m_findings;
    QCheckBox* m_everyMetric;
    /// For each row of deltas.
    std::vector<std::size_t> m_curves;
};

} // namespace sweepscope
