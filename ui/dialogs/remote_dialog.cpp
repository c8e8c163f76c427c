#include "ui/dialogs/remote_dialog.h"

#include <QCheckBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>
#include <QWidget>

namespace sweepscope {
namespace {

constexpr auto githubKey = "services/github-api";
constexpr auto inferencexKey = "services/inferencex-api";

} // namespace

RemoteDialog::RemoteDialog(const QString& title, const QString& explanation, const QString& action, QSettings& settings,
                           QWidget* parent)
    : FormDialog(title, explanation, action, parent), m_settings(settings)
{
}

QLineEdit* RemoteDialog::addLine(const QString& label, const QString& hint, const QString& text)
{
    auto* edit = new QLineEdit(text);
    edit->setPlaceholderText(hint);
    addField(label, edit);
    return edit;
}

QLineEdit* RemoteDialog::addPath(const QString& label, const QString& hint, PathField::Kind kind)
{
    auto* field = new PathField(QString(label).remove('&'), hint, kind);
    addField(label, field);
    return &field->line();
}

void RemoteDialog::addServiceFields()
{
    addHeading("Servers");
    m_githubApi = addLine("&GitHub API", "That of the URL's host", m_settings.value(githubKey).toString());
    m_inferencexApi = addLine("Inference&X API", QString::fromStdString(remote::Services().rowsApi()),
                              m_settings.value(inferencexKey).toString());
    m_offline = new QCheckBox("Use only the cach&e");
    form().addRow(QString(), m_offline);
}

std::string RemoteDialog::textOf(const QLineEdit& edit)
{
    const QString typed = edit.text().trimmed();
    return (typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed).toStdString();
}

remote::Services RemoteDialog::services()
{
    using Caching = remote::Services::Caching;
    m_settings.setValue(githubKey, m_githubApi->text().trimmed());
    m_settings.setValue(inferencexKey, m_inferencexApi->text().trimmed());
    return {
        textOf(*m_githubApi), textOf(*m_inferencexApi), {}, m_offline->isChecked() ? Caching::Offline : Caching::Usual};
}

} // namespace sweepscope
