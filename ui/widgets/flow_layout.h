#pragma once

#include <QLayout>

class QLayoutItem;
class QWidget;

namespace sweepscope {

/// Sets items in a row and wraps them, so that a narrow window cuts none off.
class FlowLayout : public QLayout {
public:
    FlowLayout(QWidget* parent, QSize gap);
    ~FlowLayout() override;

    void addItem(QLayoutItem* item) override { m_items.push_back(item); }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override { return itemAt(index) ? m_items.takeAt(index) : nullptr; }

    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return minimumSize(); }
    QSize minimumSize() const override;
    void setGeometry(const QRect& rect) override;

private:
    /// One box for each item; empty for those that are hidden.
    QList<QRect> boxesFor(int width) const;

    QSize m_gap;
    QList<QLayoutItem*> m_items;
};

} // namespace sweepscope
