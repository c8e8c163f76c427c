#pragma once

#include <QMessageBox>

namespace sweepscope {

/// Shows plain text in a box that does not block.
inline void showMessage(QWidget& parent, QMessageBox::Icon icon, const QString& title, const QString& text)
{
    auto* box = new QMessageBox(icon, title, text, QMessageBox::Ok, &parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace sweepscope
