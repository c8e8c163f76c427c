#pragma once

class QWidget;

// What the Lint page's views share.

namespace sweepscope {

/// A row of `bar`, whose first widget stretches, above a column of `body`, whose last does.
void layOutUnderPicker(QWidget& owner, const QList<QWidget*>& bar, const QList<QWidget*>& body);

} // namespace sweepscope
