#pragma once

#include "core/analysis/dataset.h"

#include <QSplitter>

class QTabWidget;
class QTextBrowser;

namespace sweepscope {

class FixView;
class MatrixView;
class SourceView;
class SweepTree;
class TableView;
class WaiveButton;

/// Sweeps and findings, beside the chosen one's explanation, consistency matrix, source and fixes.
class LintPage : public QSplitter {
    Q_OBJECT
public:
    explicit LintPage(QWidget* parent = nullptr);

    void setDataset(std::shared_ptr<const Dataset> dataset);
    /// Both belong to the page's dataset. `finding` may be null.
    void choose(const Block* block, const Finding* finding);

Q_SIGNALS:
    void filesEdited();
    /// The user asks to see a run of a finding on results.
    void runChosen(const sweepscope::Point* run);

private:
    void showChoice();

    std::shared_ptr<const Dataset> m_dataset = std::make_shared<const Dataset>();
    bool m_isReloading = false;
    SweepTree* m_tree;
    QTextBrowser* m_details;
    WaiveButton* m_waive;
    MatrixView* m_matrix;
    TableView* m_runs;
    QTabWidget* m_tabs;
    SourceView* m_source;
    FixView* m_fix;
};

} // namespace sweepscope
