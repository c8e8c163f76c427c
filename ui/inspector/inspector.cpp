#include "ui/inspector/inspector.h"

#include "ui/widgets/controls.h"

#include <QEvent>
#include <QMetaObject>
#include <QToolButton>

#include <utility>

namespace sweepscope {

Inspector::Inspector(Workspace& workspace) : Card({}, gridUnit), m_point(new PointView(workspace)), m_pair(new PairView)
{
    setAccessibleName("Inspector panel");
    setMinimumWidth(38 * gridUnit);
    QToolButton* close = makeIconButton(Glyph::Close, "Clear the selection");
    connect(close, &QToolButton::clicked, this, &Inspector::closeRequested);
    column().addWidget(inRow({makeCaption("Inspector"), close}));
    column().addWidget(m_point, 1);
    column().addWidget(m_pair, 1);
}

void Inspector::inspect(Inspected inspected)
{
    if (inspected != m_inspected) {
        // The views point into the old one until they have taken the new.
        const Inspected before = std::exchange(m_inspected, std::move(inspected));
        showInspected();
    }
}

void Inspector::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        QMetaObject::invokeMethod(this, &Inspector::showInspected, Qt::QueuedConnection);
    }
}

void Inspector::showInspected()
{
    const std::size_t count = m_inspected.sides.size();
    const Dataset none;
    m_point->setPoint(count == 1 ? m_inspected.sides.front().front() : nullptr,
                      count == 1 ? *m_inspected.dataset : none);
    m_point->setVisible(count == 1);
    m_pair->setVisible(count == 2);
    if (count == 2) {
        m_pair->setPair(m_inspected);
    }
}

} // namespace sweepscope
