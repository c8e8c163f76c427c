#include "ui/lint/waive_button.h"

#include "core/sources/config_saving.h"
#include "ui/dialogs/message.h"
#include "ui/qt_text.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QVBoxLayout>
#include <QWidget>
#include <fmt/format.h>

namespace sweepscope {

WaiveButton::WaiveButton(QWidget* parent) : QPushButton("Waive…", parent)
{
    setAccessibleName("Waive");
    connect(this, &QPushButton::clicked, this, &WaiveButton::ask);
}

void WaiveButton::setFinding(std::shared_ptr<const Dataset> dataset, const Finding* finding)
{
    m_dataset = std::move(dataset);
    m_finding = finding;
    m_path = finding ? waiverFileFor(*finding, *m_dataset) : "";
    setVisible(finding != nullptr && !finding->waiver && finding->rule != "stale-waiver");
    setEnabled(!m_path.empty());
    setToolTip(m_path.empty() ? "These are not files on disk" : "Keep this finding in sight, but let it pass");
}

void WaiveButton::ask()
{
    auto* dialog = new QDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Waive a finding");
    dialog->setMinimumWidth(520);
    auto* question = new QLabel(plain(fmt::format("Why is {} acceptable in {}?", m_finding->rule, m_finding->where())));
    auto* reason = new QLineEdit;
    reason->setAccessibleName("Reason");
    auto* place = new QLabel(plain("The waiver is added to " + m_path + "."));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* accept = buttons->addButton("Waive", QDialogButtonBox::AcceptRole);
    accept->setEnabled(false);
    auto* layout = new QVBoxLayout(dialog);
    for (QWidget* part : std::initializer_list<QWidget*>{question, reason, place, buttons}) {
        layout->addWidget(part);
    }
    accept->setDefault(true);
    for (QLabel* label : {question, place}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
    }
    connect(reason, &QLineEdit::textChanged, accept,
            [accept](const QString& text) { accept->setEnabled(!text.trimmed().isEmpty()); });
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    // The files may be linted again meanwhile, so the dialog keeps its own dataset.
    connect(dialog, &QDialog::accepted, this, [this, reason, dataset = m_dataset, finding = m_finding, path = m_path] {
        if (const auto saved = saveWaiver(path, *finding, reason->text().toStdString()); !saved) {
            tell(*this, plain("The waiver was not saved. " + describe(saved.error()) + "."));
        }
        Q_EMIT waived();
    });
    dialog->open();
}

} // namespace sweepscope
