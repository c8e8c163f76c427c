#pragma once

#include "ui/qt_text.h"

#include <QMainWindow>
#include <QMessageBox>
#include <QStatusBar>

class QWidget;

namespace sweepscope {

/// Shows plain text in a box that does not block.
inline void showMessage(QWidget& parent, QMessageBox::Icon icon, const QString& title, const QString& text)
{
    auto* box = new QMessageBox(icon, title, text, QMessageBox::Ok, &parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

/// Says in the status bar what left the program, and for longer if something was taken out of it.
inline void showExported(QMainWindow& window, const QString& done, const std::vector<std::string>& redacted)
{
    window.statusBar()->showMessage(done + (redacted.empty() ? "" : plain("; redacted " + join(redacted, "; "))),
                                    redacted.empty() ? 4000 : 12'000);
}

/// Opens a question or a warning that does not block, and whose text is never taken for markup.
inline QMessageBox* tell(QWidget& parent, const QString& text, QMessageBox::StandardButtons buttons = QMessageBox::Ok)
{
    auto* box = new QMessageBox(buttons == QMessageBox::Ok ? QMessageBox::Warning : QMessageBox::Question, "Sweepscope",
                                text, buttons, &parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
    return box;
}

} // namespace sweepscope
