#include "ui/widgets/flow_layout.h"

#include <QLayoutItem>
#include <QWidget>

#include <algorithm>

namespace sweepscope {

FlowLayout::FlowLayout(QWidget* parent, QSize gap) : QLayout(parent), m_gap(gap)
{
    setContentsMargins({});
}

FlowLayout::~FlowLayout()
{
    qDeleteAll(m_items);
}

QSize FlowLayout::minimumSize() const
{
    QSize size(0, 0);
    for (const QLayoutItem* item : m_items) {
        size = size.expandedTo(item->minimumSize());
    }
    return size;
}

QList<QRect> FlowLayout::boxesFor(int width) const
{
    int rowHeight = 0;
    for (const QLayoutItem* item : m_items) {
        rowHeight = std::max(rowHeight, item->sizeHint().height());
    }
    QList<QRect> boxes;
    QPoint next;
    for (const QLayoutItem* item : m_items) {
        const int itemWidth = std::min(item->sizeHint().width(), width);
        if (item->isEmpty()) {
            boxes.push_back({});
            continue;
        }
        if (next.x() > 0 && next.x() + itemWidth > width) {
            next = {0, next.y() + rowHeight + m_gap.height()};
        }
        boxes.push_back({next, QSize(itemWidth, rowHeight)});
        next.rx() += itemWidth + m_gap.width();
    }
    return boxes;
}

int FlowLayout::heightForWidth(int width) const
{
    int height = 0;
    for (const QRect& box : boxesFor(width)) {
        height = std::max(height, box.y() + box.height());
    }
    return height;
}

void FlowLayout::setGeometry(const QRect& rect)
{
    QLayout::setGeometry(rect);
    const QList<QRect> boxes = boxesFor(rect.width());
    for (qsizetype i = 0; i < m_items.size(); ++i) {
        m_items[i]->setGeometry(boxes[i].translated(rect.topLeft()));
    }
}

} // namespace sweepscope
