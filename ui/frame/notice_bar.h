#pragma once

#include "ui/widgets/card.h"
#include "ui/widgets/chip_bar.h"
#include "ui/workspace/workspace.h"

class QLabel;
class QPushButton;
class QWidget;

namespace sweepscope {

/// What stands over every page: the claims of open snapshots, and the sources that have gone.
class NoticeBar : public Card {
    Q_OBJECT

public:
    explicit NoticeBar(Workspace& workspace);

    /// It stays until it is dismissed.
    void setWarning(const std::string& sentence);

private:
    void rebuild();

    Workspace& m_workspace;
    std::string m_warning;
    QLabel* m_gone;
    QPushButton* m_close;
    QWidget* m_goneRow;
    QLabel* m_claims;
    ChipBar* m_notes;
};

} // namespace sweepscope
