#pragma once

#include "core/render/text/prose.h"

#include <QString>
#include <QWidget>

namespace sweepscope {

/// Large figures side by side, each over its label and note. It hides while it has none.
class TileRow : public QWidget {
    Q_OBJECT

public:
    explicit TileRow(const QString& accessibleName);

    void setTiles(std::vector<Tile> tiles);
    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Tile> m_tiles;
};

} // namespace sweepscope
