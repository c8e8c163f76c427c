#include "core/sources/waiving.h"

#include "core/lint/fix/waiver_edit.h"
#include "core/sources/folder_tree.h"
#include "core/sources/result_config.h"
#include "core/sources/saving.h"

#include <QDir>
#include <QFileInfo>

namespace sweepscope {

std::string waiverFileFor(const Finding& finding, const Dataset& dataset)
{
    const std::string name(configFileName);
    if (const LintedTree* tree = finding.origin) {
        const std::string path = tree->config.file ? tree->config.file->diskPath() : tree->source.tree->diskPath(name);
        return path.starts_with(demoPath) ? "" : path;
    }
    for (const SourceSummary& source : finding.isOnResults() ? dataset.sources : std::vector<SourceSummary>()) {
        const QFileInfo opened(QString::fromStdString(source.path));
        if (!isFrom(finding.subject(), source.path) || finding.subject().isRetained() || source.path == demoPath ||
            !opened.exists()) {
            continue;
        }
        std::vector<Problem> problems;
        const auto config = resultConfigFor(source.path, problems);
        const QDir folder(opened.isDir() ? opened.absoluteFilePath() : opened.absolutePath());
        return config && config->config.file ? config->config.file->diskPath()
                                             : folder.filePath(QString::fromStdString(name)).toStdString();
    }
    return {};
}

Result<void> saveWaiver(const std::string& path, const Finding& finding, std::string_view reason)
{
    const bool exists = QFileInfo::exists(QString::fromStdString(path));
    const auto text = exists ? readTextFile(path, path) : std::string();
    if (!text) {
        return failure(text.error());
    }
    const auto change =
        withWaiver(std::make_shared<const TextFile>(std::string(configFileName), *text, path), finding, reason);
    if (!change) {
        return failure(Problem{path, {}, change.error()});
    }
    return exists ? saveChanges({*change}) : saveFile(path, change->after);
}

} // namespace sweepscope
