#include "ui/workspace/recent_paths.h"

#include <QFileInfo>
#include <QSettings>

namespace sweepscope {
namespace {

constexpr auto settingsKey = "recent/paths";
constexpr qsizetype mostKept = 10;

} // namespace

QStringList RecentPaths::paths() const
{
    return m_settings.value(settingsKey).toStringList();
}

void RecentPaths::add(const QString& path)
{
    const QFileInfo file(path);
    if (path.startsWith(':') || !(file.isFile() || file.isDir())) {
        return;
    }
    QStringList recent = paths();
    recent.prepend(file.canonicalFilePath());
    recent.removeDuplicates();
    m_settings.setValue(settingsKey, recent.mid(0, mostKept));
    Q_EMIT changed();
}

void RecentPaths::clear()
{
    m_settings.remove(settingsKey);
    Q_EMIT changed();
}

} // namespace sweepscope
