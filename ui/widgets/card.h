#pragma once

#include "core/render/text/table.h"
#include "ui/theme/theme.h"

#include <QWidget>

class QVBoxLayout;

namespace sweepscope {

/// A rounded surface that holds one part of a page.
class Card : public QWidget {
public:
    /// Its layout is a column, which begins with the caption if there is one.
    explicit Card(const QString& caption = {}, int margin = gridUnit + 4);

    QVBoxLayout& column() const { return *m_column; }
    /// Colours its left edge, unless the tone is plain.
    void setTone(Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QVBoxLayout* m_column;
    Tone m_tone = Tone::Plain;
};

} // namespace sweepscope
