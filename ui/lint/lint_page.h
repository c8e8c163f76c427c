#pragma once

#include "core/analysis/dataset.h"
#include "core/publish/view_command.h"
#include "ui/tables/table_tabs.h"
#include "ui/widgets/card.h"
#include "ui/workspace/explore_state.h"
#include "ui/workspace/page.h"

#include <memory>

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
class LintPage : public Page {
    Q_OBJECT

public:
    explicit LintPage(ExploreState& shown);

    Badge badge() const override;
    std::optional<ViewCall> command() const override;

protected:
    void follow() override;

private:
    void showChoice();

    std::shared_ptr<const Dataset> m_dataset = std::make_shared<const Dataset>();
    bool m_isReloading = false;
    SweepTree* m_tree;
    Card* m_detailsCard;
    QTextBrowser* m_details;
    WaiveButton* m_waive;
    MatrixView* m_matrix;
    TableTabs* m_runTabs;
    TableView* m_runs;
    Card* m_tabsCard;
    QTabWidget* m_tabs;
    SourceView* m_source;
    FixView* m_fix;
};

} // namespace sweepscope
