#include "core/sources/loader.h"

#include "core/base/text.h"
#include "core/json/records.h"
#include "core/recipes/master_config.h"
#include "core/results/result_file.h"
#include "core/sources/folder_tree.h"
#include "core/sources/source.h"

#include <QFileInfo>
#include <QStandardPaths>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sweepscope {
namespace {

bool isNamedAsJson(const std::string& path)
{
    const std::string name = lowercase(fileNameOf(path));
    // macOS leaves a binary "._" twin beside each file that it copies.
    return !name.starts_with("._") &&
           (name.ends_with(".json") || name.ends_with(".jsonl") || name.ends_with(".ndjson"));
}

/// The same for a file and for a link to it.
std::string identityOf(const FileTree& tree, const std::string& path)
{
    const QString target = QFileInfo(QString::fromStdString(tree.fullPath(path))).canonicalFilePath();
    return target.isEmpty() ? tree.fullPath(path) : target.toStdString();
}

class Loader {
public:
    Loader(const LoadRequest& request, Progress& progress) : m_request(request), m_progress(progress) {}

    Dataset run()
    {
        loadHardwareTable();
        const auto share = 1.0 / static_cast<double>(m_request.paths.size());
        for (std::size_t i = 0; i < m_request.paths.size() && !m_progress.cancelled(); ++i) {
            loadSource(m_request.paths[i], static_cast<double>(i) * share, share);
        }
        if (!m_progress.cancelled()) {
            completePoints(m_dataset, m_request.assignments);
        }
        return std::move(m_dataset);
    }

private:
    void loadHardwareTable()
    {
        std::vector<std::string> files{":/hardware.yaml"};
        if (std::ranges::count(m_request.paths, demoPath) > 0) {
            files.push_back(std::string(demoPath) + "/hardware.yaml");
        }
        files.insert(files.end(), m_request.hardwareFiles.begin(), m_request.hardwareFiles.end());
        for (const std::string& path : files) {
            const auto text = readTextFile(path, path);
            const auto laid = text ? m_dataset.hardware.overlay(*text, path) : failure(text.error());
            if (!laid) {
                m_dataset.problems.push_back(laid.error());
            }
        }
    }

    void loadSource(const std::string& path, double start, double share)
    {
        const SourceSummary before{path, m_dataset.points.size(), m_dataset.lint.sweeps, m_dataset.problems.size()};
        m_metAgain = false;
        const OpenedSource source = openSource(path, m_progress, m_dataset.problems);

        if (m_request.wanted != Wanted::Results) {
            loadRecipes(source);
        }
        // A checkout holds all kinds of JSON, which must not fail a check of its recipes.
        if (m_request.wanted != Wanted::Recipes || source.masterConfigs.empty()) {
            const double step = share / static_cast<double>(std::max<std::size_t>(source.candidates.size(), 1));
            for (std::size_t i = 0; i < source.candidates.size() && !m_progress.cancelled(); ++i) {
                m_progress.beginStep(start + static_cast<double>(i) * step, step);
                loadResults(source, source.candidates[i], path == demoPath);
            }
        }

        SourceSummary summary{path, m_dataset.points.size() - before.points, m_dataset.lint.sweeps - before.sweeps,
                              m_dataset.problems.size() - before.problems};
        if (summary.points + summary.sweeps + summary.problems == 0 && !m_metAgain) {
            m_dataset.problems.push_back({path, {}, nothingFound()});
            summary.problems = 1;
        }
        m_dataset.sources.push_back(std::move(summary));
    }

    std::string nothingFound() const
    {
        const std::string results = fmt::format("no result of {}", knownFormats());
        return m_request.wanted == Wanted::Results ? "holds " + results
                                                   : "holds no sweep in a *-master.yaml, and " + results;
    }

    /// A file that two of the named paths lead to counts once.
    bool isNew(const FileTree& tree, const std::string& path)
    {
        const bool isNew = m_seenFiles.insert(identityOf(tree, path)).second;
        m_metAgain = m_metAgain || !isNew;
        return isNew;
    }

    void loadRecipes(const OpenedSource& source)
    {
        std::vector<std::string> masters = source.masterConfigs;
        std::erase_if(masters, [&](const std::string& path) { return !isNew(*source.tree, path); });
        if (masters.empty()) {
            return;
        }
        const RecipeTree recipes = resolveSweeps(*source.tree, masters, m_progress);
        m_dataset.lint.append(lint(recipes));
        m_dataset.problems.insert(m_dataset.problems.end(), recipes.problems.begin(), recipes.problems.end());
    }

    void loadResults(const OpenedSource& source, const std::string& path, bool illustrative)
    {
        const FileTree& tree = *source.tree;
        if (!isNew(tree, path)) {
            return;
        }
        const bool mayBeAnything = source.isFolder && !isNamedAsJson(path);
        if (mayBeAnything && !json::startsLikeRecords(tree.peek(path).value_or(""))) {
            skip(tree, path);
            return;
        }
        const auto text = tree.read(path);
        if (!text) {
            m_dataset.problems.push_back(text.error());
            return;
        }
        const auto file = std::make_shared<const SourceFile>(SourceFile{source.tree, path, tree.displayPath(path)});
        FileResults results = readResults(file, *text, m_progress);
        if (results.points.empty() && source.isFolder && (mayBeAnything || !results.damaged)) {
            skip(tree, path);
            return;
        }
        for (Point& point : results.points) {
            point.illustrative = illustrative;
            m_dataset.points.push_back(std::move(point));
        }
        std::ranges::move(results.problems, std::back_inserter(m_dataset.problems));
    }

    void skip(const FileTree& tree, const std::string& path)
    {
        m_seenFiles.erase(identityOf(tree, path));
        m_dataset.skippedFiles.push_back(tree.displayPath(path));
    }

    const LoadRequest& m_request;
    Progress& m_progress;
    Dataset m_dataset;
    std::set<std::string> m_seenFiles;
    /// The current source led to a file that an earlier one had.
    bool m_metAgain = false;
};

} // namespace

Dataset load(const LoadRequest& request, Progress& progress)
{
    return Loader(request, progress).run();
}

std::string userHardwareFile()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation).toStdString() +
           "/sweepscope/hardware.yaml";
}

} // namespace sweepscope
