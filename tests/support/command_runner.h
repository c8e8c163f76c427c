#pragma once

#include "app/command.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <sstream>

namespace sweepscope::test {

struct Run {
    int status = 0;
    std::string out;
    std::string err;

    /// By another parser than the one that the product uses.
    QJsonValue json() const { return QJsonDocument::fromJson(QByteArray::fromStdString(out)).object(); }
};

inline Run run(const std::vector<std::string>& words)
{
    std::ostringstream out;
    std::ostringstream err;
    const ExitStatus status = runCommandLine(words, {out, err});
    return {static_cast<int>(status), out.str(), err.str()};
}

} // namespace sweepscope::test
