#include "core/sources/config_saving.h"

#include "core/lint/fix/config_edit.h"
#include "core/sources/folder_tree.h"
#include "core/sources/result_config.h"
#include "core/sources/saving.h"

#include <QDir>
#include <QFileInfo>

#include <functional>

namespace sweepscope {

namespace {

Result<void> saveEdit(const std::string& path, const std::function<Outcome<FileChange>(const TextFilePtr&)>& edit)
{
    const bool exists = QFileInfo::exists(QString::fromStdString(path));
    const auto text = exists ? readTextFile(path, path) : std::string();
    if (!text) {
        return failure(text.error());
    }
    const auto change = edit(std::make_shared<const TextFile>(std::string(configFileName), *text, path));
    if (!change) {
        return failure(Problem{path, {}, change.error()});
    }
    return exists ? saveChanges({*change}) : saveFile(path, change->after);
}

} // namespace

std::string configFileFor(const std::string& source)
{
    const QFileInfo opened(QString::fromStdString(source));
    if (source == demoPath || (!opened.isDir() && !opened.isFile())) {
        return {};
    }
    std::vector<Problem> problems;
    const auto config = resultConfigFor(source, problems);
    const QDir folder(opened.isDir() ? opened.absoluteFilePath() : opened.absolutePath());
    return config && config->config.file ? config->config.file->diskPath()
                                         : folder.filePath(QString::fromUtf8(configFileName)).toStdString();
}

std::string waiverFileFor(const Finding& finding, const Dataset& dataset)
{
    if (const LintedTree* tree = finding.origin) {
        const std::string path = tree->config.file ? tree->config.file->diskPath()
                                                   : tree->source.tree->diskPath(std::string(configFileName));
        return path.starts_with(demoPath) ? "" : path;
    }
    for (const SourceSummary& source : dataset.sources) {
        if (finding.isOnResults() && isFrom(finding.subject(), source.path) && !finding.subject().isRetained()) {
            return configFileFor(source.path);
        }
    }
    return {};
}

Result<void> saveWaiver(const std::string& path, const Finding& finding, std::string_view reason)
{
    return saveEdit(path, [&](const TextFilePtr& config) { return withWaiver(config, finding, reason); });
}

Result<void> saveLabelPattern(const std::string& path, const LabelPattern& pattern)
{
    return saveEdit(path, [&pattern](const TextFilePtr& config) { return withLabelPattern(config, pattern); });
}

} // namespace sweepscope
