#include "ui/dialogs/form_dialog.h"

#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QVBoxLayout>
#include <QWidget>

namespace sweepscope {

FormDialog::FormDialog(const QString& title, const QString& explanation, const QString& action, QWidget* parent)
    : QDialog(parent), m_body(new QHBoxLayout), m_form(new QFormLayout), m_fault(new QLabel)
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(520);
    auto* sentence = new QLabel(explanation);
    for (QLabel* label : {sentence, m_fault}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
    }
    QPalette colours = m_fault->palette();
    colours.setColor(QPalette::WindowText, Theme::of(palette()).error);
    m_fault->setPalette(colours);
    m_fault->setAccessibleName("Fault");

    auto* fields = new QWidget;
    fields->setLayout(m_form);
    m_form->setContentsMargins({});
    auto* scroller = new QScrollArea;
    scroller->setWidget(fields);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(action);
    connect(buttons, &QDialogButtonBox::accepted, this, &FormDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &FormDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(sentence);
    m_body->addWidget(scroller, 1);
    layout->addLayout(m_body, 1);
    layout->addWidget(m_fault);
    layout->addWidget(buttons);
    m_fault->hide();
}

void FormDialog::addField(const QString& label, QWidget* field)
{
    field->setAccessibleName(QString(label).remove('&'));
    auto* name = new QLabel(label);
    name->setTextFormat(Qt::PlainText);
    name->setBuddy(field);
    m_form->addRow(name, field);
}

void FormDialog::addHeading(const QString& text)
{
    auto* heading = new QLabel(text);
    QFont font = heading->font();
    font.setWeight(QFont::DemiBold);
    heading->setFont(font);
    heading->setContentsMargins(0, 12, 0, 0);
    m_form->addRow(heading);
}

void FormDialog::showFault(const std::string& text)
{
    m_fault->setText(plain(text));
    m_fault->setVisible(!text.empty());
}

void FormDialog::addBeside(QWidget* widget)
{
    m_body->itemAt(0)->widget()->setMinimumWidth(440);
    m_body->addWidget(widget, 3);
}

QPlainTextEdit* FormDialog::addLines(const QString& label, const QString& hint, const std::vector<std::string>& lines)
{
    auto* edit = new QPlainTextEdit(QString::fromStdString(join(lines, "\n")));
    edit->setPlaceholderText(hint);
    edit->setTabChangesFocus(true);
    edit->setFixedHeight(4 * fontMetrics().height());
    addField(label, edit);
    return edit;
}

std::vector<std::string> FormDialog::linesOf(const QPlainTextEdit& edit)
{
    std::vector<std::string> lines;
    for (const QString& line : edit.toPlainText().split('\n')) {
        if (!line.trimmed().isEmpty()) {
            lines.push_back(line.trimmed().toStdString());
        }
    }
    return lines;
}

void FormDialog::accept()
{
    if (const auto applied = apply()) {
        QDialog::accept();
    } else {
        showFault(applied.error());
    }
}

} // namespace sweepscope
