#pragma once

#include <QFile>

#include <functional>
#include <string>

namespace sweepscope::slurm {

/// Passes on the lines that another host adds to a file.
class LogFollower {
public:
    /// Makes the file, for its owner alone, if there is none. What it holds already is passed over.
    LogFollower(const std::string& path, std::function<void(const std::string&)> takeLine);

    void poll();
    const std::string& lastLine() const { return m_lastLine; }

private:
    QString m_path;
    std::function<void(const std::string&)> m_takeLine;
    qint64 m_offset = 0;
    std::string m_lastLine;
};

} // namespace sweepscope::slurm
