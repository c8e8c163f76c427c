#pragma once

#include <QComboBox>
#include <QMessageBox>
#include <QPushButton>

// What the Lint page's views share.
namespace sweepscope {

/// A list whose long entries do not widen the page.
QComboBox* makePicker(const QString& accessibleName);
QPushButton* makeButton(const QString& text);

/// A row of `bar`, whose first widget stretches, above a column of `body`, whose last does.
void layOutUnderPicker(QWidget& owner, const QList<QWidget*>& bar, const QList<QWidget*>& body);

/// Opens a message box that does not block, and whose text is never taken for markup.
QMessageBox* tell(QWidget& parent, const QString& text, QMessageBox::StandardButtons buttons = QMessageBox::Ok);

} // namespace sweepscope
