#pragma once

#include "core/support/problem.h"

#include <QDialog>

class QFormLayout;
class QHBoxLayout;
class QLabel;
class QPlainTextEdit;
class QWidget;

namespace sweepscope {

/// A sentence, a form, and buttons. It stays open while `apply` finds fault, and deletes itself when closed.
class FormDialog : public QDialog {
    Q_OBJECT
public:
    FormDialog(const QString& title, const QString& explanation, const QString& action, QWidget* parent);

    void accept() override;

protected:
    virtual Outcome<void> apply() = 0;

    /// The label, less its ampersand, is the field's accessible name.
    void addField(const QString& label, QWidget* field);
    void addHeading(const QString& text);
    /// Or hides it, if it is empty.
    void showFault(const std::string& text);
    /// A field of several lines, each one text.
    QPlainTextEdit* addLines(const QString& label, const QString& hint, const std::vector<std::string>& lines);
    static std::vector<std::string> linesOf(const QPlainTextEdit& edit);
    /// To the right of the form, with most of the room.
    void addBeside(QWidget* widget);
    QFormLayout& form() { return *m_form; }

private:
    QHBoxLayout* m_body;
    QFormLayout* m_form;
    QLabel* m_fault;
};

} // namespace sweepscope
