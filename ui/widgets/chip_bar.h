#pragma once

#include "core/analysis/caveats.h"

#include <QString>
#include <QWidget>

class QHBoxLayout;

namespace sweepscope {

/// Caveats in one line: a chip for each of the first warnings, and one for all the rest. A chip opens its text.
class ChipBar : public QWidget {
    Q_OBJECT

public:
    explicit ChipBar(const QString& accessibleName, int mostChips = 3, QWidget* parent = nullptr);

    /// It hides while it has none.
    void setCaveats(const std::vector<Caveat>& caveats);

    /// For one that lies over a panel, in no layout.
    void layAlongBottom();

private:
    void addChip(const std::string& text, const std::vector<Caveat>& opened);

    std::vector<Caveat> m_caveats;
    QHBoxLayout* m_row;
    int m_mostChips;
};

} // namespace sweepscope
