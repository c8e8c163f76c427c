#include "ui/widgets/path_field.h"

#include "ui/widgets/controls.h"

#include <QDir>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

namespace sweepscope {

PathField::PathField(const QString& accessibleName, const QString& hint, Kind kind) : m_line(new QLineEdit)
{
    m_line->setAccessibleName(accessibleName);
    m_line->setPlaceholderText(hint);
    QPushButton* button = makeButton("Browse…");
    button->setAccessibleName("Browse for " + accessibleName);
    if (kind == Kind::Folder) {
        connect(button, &QPushButton::clicked, this, [this] { browse(true); });
    } else {
        attachMenu(*button, [this](QMenu& menu) {
            menu.addAction("A &Folder…", this, [this] { browse(true); });
            menu.addAction("A F&ile…", this, [this] { browse(false); });
        });
    }
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(gridUnit / 2);
    row->addWidget(m_line);
    row->addWidget(button);
    setFocusProxy(m_line);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

QString PathField::path() const
{
    const QString typed = m_line->text().trimmed();
    return typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed;
}

void PathField::browse(bool forAFolder)
{
    auto* dialog = new QFileDialog(window(), m_line->accessibleName(), path());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(forAFolder ? QFileDialog::Directory : QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& chosen) {
        m_line->setText(chosen);
        m_line->setModified(true);
        Q_EMIT m_line->editingFinished();
    });
    dialog->open();
}

} // namespace sweepscope
