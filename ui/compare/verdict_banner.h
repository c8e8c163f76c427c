#pragma once

#include "ui/compare/compare_view.h"
#include "ui/widgets/card.h"
#include "ui/widgets/chip_bar.h"
#include "ui/widgets/tile_row.h"

class QLabel;
class QPushButton;
class QWidget;

namespace sweepscope {

/// The answer of the Compare page: the verdict, its figures, why, and what to bear in mind.
class VerdictBanner : public Card {
    Q_OBJECT

public:
    explicit VerdictBanner(Workspace& workspace);

    void showView(const CompareView& view);
    /// Without the tiles.
    void setBrief(bool isBrief);

private:
    Workspace& m_workspace;
    QLabel* m_review;
    QLabel* m_verdict;
    TileRow* m_tiles;
    QWidget* m_figures;
    QLabel* m_why;
    ChipBar* m_caveats;
    QPushButton* m_pairAcross;
    std::vector<std::string> m_ignorable;
};

} // namespace sweepscope
