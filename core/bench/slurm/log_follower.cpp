#include "core/bench/slurm/log_follower.h"

#include "core/support/text.h"

namespace sweepscope::slurm {

LogFollower::LogFollower(const std::string& path, std::function<void(const std::string&)> takeLine)
    : m_path(QString::fromStdString(path)), m_takeLine(std::move(takeLine))
{
    QFile file(m_path);
    m_offset = file.open(QIODevice::Append, QFile::ReadOwner | QFile::WriteOwner) ? file.size() : 0;
}

void LogFollower::poll()
{
    // Opened anew, as NFS shows what was added only then.
    QFile file(m_path);
    if (!file.open(QIODevice::ReadOnly) || !file.seek(m_offset)) {
        return;
    }
    std::string text = file.readAll().toStdString();
    text.erase(text.rfind('\n') + 1);
    m_offset += std::ssize(text);
    for (const std::string_view line : split(text, "\n")) {
        m_lastLine = line;
        m_takeLine(m_lastLine);
    }
}

} // namespace sweepscope::slurm
