#include "app/invocation.h"
#include "core/sources/folder_tree.h"
#include "core/sources/saving.h"

#include <QDir>
#include <QDirIterator>

#include <fmt/format.h>

namespace sweepscope {
namespace {

Result<void> copyResources(const QDir& from, const QDir& to)
{
    for (QDirIterator files(from.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString file = files.next();
        const QFileInfo copy(to, from.relativeFilePath(file));
        // If this fails, so does saving, which says why.
        QDir().mkpath(copy.path());
        auto saved = readBytes(file.toStdString(), file.toStdString()).and_then([&copy](const std::string& bytes) {
            return saveFile(copy.filePath().toStdString(), bytes);
        });
        if (!saved) {
            return saved;
        }
    }
    return {};
}

} // namespace

ExitStatus runDemo(const Invocation& invocation, Console console)
{
    const std::string& name = invocation.arguments.output;
    const QDir folder(QString::fromStdString(name));
    if (QFileInfo(folder.path()).isFile() || !folder.isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)) {
        return refuse(name + " is there already; name a new or empty folder", console);
    }
    const auto copied =
        copyResources(QString::fromStdString(std::string(demoPath)), folder.filePath("main")).and_then([&folder] {
            return copyResources(QStringLiteral(":/tutorial"), folder);
        });
    if (!copied) {
        return refuse(describe(copied.error()), console);
    }
    tell(fmt::format("wrote the demo to {}, and a later run of one sweep to {}", folder.filePath("main").toStdString(),
                     folder.filePath("rerun.json").toStdString()),
         console);
    return ExitStatus::Fine;
}

} // namespace sweepscope
