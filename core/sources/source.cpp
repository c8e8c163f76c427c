#include "core/sources/source.h"

#include "core/recipes/master_config.h"
#include "core/sources/folder_tree.h"

#include <QFile>
#include <QFileInfo>

namespace sweepscope {
namespace {

OpenedSource openStandardInput(std::vector<Problem>& problems)
{
    const std::string name = "-";
    // It can be read only once, and the window reads its sources again whenever one is added.
    static const Result<std::string> text = [&name]() -> Result<std::string> {
        QFile input;
        if (!input.open(stdin, QIODevice::ReadOnly)) {
            return failure(Problem{name, {}, "standard input cannot be read"});
        }
        return readText(input, name);
    }();
    if (!text) {
        problems.push_back(text.error());
        return {};
    }
    return {std::make_shared<MemoryTree>(std::map<std::string, std::string>{{name, *text}}), false, {}, {name}};
}

OpenedSource openFolder(const std::string& path, const Progress& progress, std::vector<Problem>& problems)
{
    const std::string shownAs = path == demoPath ? "demo" : path;
    OpenedSource source{
        std::make_shared<FolderTree>(QString::fromStdString(path), shownAs, progress, problems), true, {}, {}};
    for (const std::string& file : source.tree->paths()) {
        if (isMasterConfig(file)) {
            source.masterConfigs.push_back(file);
        } else if (!file.ends_with(".yaml") && !file.ends_with(".yml")) {
            source.candidates.push_back(file);
        }
    }
    return source;
}

/// Its recipes lie elsewhere in its checkout.
OpenedSource openMasterConfig(const std::string& fullPath, const Progress& progress, std::vector<Problem>& problems)
{
    const std::string checkout = checkoutOf(fullPath);
    return {std::make_shared<FolderTree>(QString::fromStdString(checkout), checkout, progress, problems),
            false,
            {fullPath.substr(checkout.size())},
            {}};
}

} // namespace

OpenedSource openSource(const std::string& path, const Progress& progress, std::vector<Problem>& problems)
{
    if (path == "-") {
        return openStandardInput(problems);
    }
    const QFileInfo file(QString::fromStdString(path));
    if (!file.exists()) {
        problems.push_back({path, {}, "no such file or folder"});
        return {};
    }
    if (file.isDir()) {
        return openFolder(path, progress, problems);
    }
    if (const std::string fullPath = file.absoluteFilePath().toStdString(); isMasterConfig(fullPath)) {
        return openMasterConfig(fullPath, progress, problems);
    }
    const auto tree = std::make_shared<FolderTree>(path);
    return {tree, false, {}, tree->paths()};
}

} // namespace sweepscope
