#pragma once

#include "core/base/problem.h"

#include <QDialog>

class QFormLayout;
class QLabel;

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
    QFormLayout& form() { return *m_form; }

private:
    QFormLayout* m_form;
    QLabel* m_fault;
};

} // namespace sweepscope
