#include "ui/lint/fix_view.h"

#include "core/sources/saving.h"
#include "ui/dialogs/message.h"
#include "ui/lint/picker_bar.h"
#include "ui/qt_text.h"
#include "ui/widgets/code_view.h"
#include "ui/widgets/controls.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QShowEvent>

#include <algorithm>

namespace sweepscope {

FixView::FixView(QWidget* parent)
    : QWidget(parent),
      m_ways(makePicker("Way to fix")),
      m_copy(makeButton("Copy diff")),
      m_apply(makeButton("Apply…")),
      m_remark(new QLabel),
      m_diff(new CodeView(CodeView::Language::Diff, "Fix preview"))
{
    m_remark->setTextFormat(Qt::PlainText);
    m_remark->setWordWrap(true);
    layOutUnderPicker(*this, {m_ways, m_copy, m_apply}, {m_remark, m_diff});
    connect(m_ways, &QComboBox::currentIndexChanged, this, &FixView::showCurrent);
    connect(m_copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(QString::fromStdString(unifiedDiff(m_changes))); });
    connect(m_apply, &QPushButton::clicked, this, &FixView::confirm);
}

void FixView::setFinding(std::shared_ptr<const Dataset> dataset, const Finding* finding)
{
    m_dataset = std::move(dataset);
    m_finding = finding;
    m_isStale = finding != nullptr;
    m_job.drop();
    m_ways->clear();
    m_fixes.clear();
    showCurrent();
    if (isVisible()) {
        findFixes();
    }
}

void FixView::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    findFixes();
}

void FixView::findFixes()
{
    if (!std::exchange(m_isStale, false)) {
        return;
    }
    m_job.start([dataset = m_dataset, finding = m_finding] { return fixesFor(*finding); },
                [this](std::vector<Fix> fixes) {
                    m_fixes = std::move(fixes);
                    for (const Fix& fix : m_fixes) {
                        m_ways->addItem(plain(capitalised(fix.title)));
                    }
                });
}

void FixView::showCurrent()
{
    const Fix fix = m_ways->currentIndex() < 0 ? Fix() : m_fixes.at(static_cast<std::size_t>(m_ways->currentIndex()));
    m_changes = applyEdits(fix.edits).value_or(std::vector<FileChange>());
    const bool isOnDisk =
        std::ranges::none_of(m_changes, [](const FileChange& change) { return change.before->diskPath().empty(); });
    m_diff->setPlainText(QString::fromStdString(unifiedDiff(m_changes)).remove('\r'));
    m_diff->setPlaceholderText(m_fixes.empty() ? "Trying out the fixes…" : "");
    m_ways->setToolTip(tooltip(fix.title));
    m_copy->setEnabled(!m_changes.empty());
    m_apply->setEnabled(!m_changes.empty() && isOnDisk);
    m_apply->setToolTip(isOnDisk ? "" : "These are not files on disk");

    std::string remark;
    if (!fix.obstacle.empty()) {
        remark = "This must be done by hand, as " + fix.obstacle + ".";
    } else if (!fix.sideEffects.empty()) {
        remark = "This would bring " + joinAtMost(fix.sideEffects, 3, "; ") + ".";
    }
    m_remark->setText(plain(remark));
    m_remark->setVisible(!remark.empty());
}

void FixView::confirm()
{
    QString question = plain("Write the change to " + counted(m_changes.size(), "file") + "?") + "\n";
    for (const FileChange& change : m_changes) {
        question += "\n" + plain(change.before->path());
    }
    QMessageBox* box = tell(*this, question, QMessageBox::Apply | QMessageBox::Cancel);
    box->setDefaultButton(QMessageBox::Cancel);
    connect(box->button(QMessageBox::Apply), &QAbstractButton::clicked, this, [this, changes = m_changes] {
        if (const auto saved = saveChanges(changes); !saved) {
            tell(*this, plain("The fix was not applied. " + describe(saved.error()) + "."));
        }
        Q_EMIT applied();
    });
}

} // namespace sweepscope
