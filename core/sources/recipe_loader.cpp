#include "core/sources/recipe_loader.h"

#include "core/lint/novelty.h"
#include "core/sources/folder_tree.h"
#include "core/sources/git_tree.h"

#include <QFileInfo>

#include <algorithm>

namespace sweepscope {

RecipeLoader::RecipeLoader(const LintRequest& request, const Progress& progress, std::vector<Problem>& problems)
    : m_request(request), m_progress(progress)
{
    const QString folder = QString::fromStdString(request.externalRecipes);
    if (QFileInfo(folder).isDir()) {
        m_external = std::make_shared<FolderTree>(folder, request.externalRecipes, progress, problems);
    } else if (!folder.isEmpty()) {
        problems.push_back({request.externalRecipes, {}, "no such folder"});
    }
}

std::optional<LintReport> RecipeLoader::lintSource(const OpenedSource& source, std::vector<Problem>& problems,
                                                   const std::set<std::string>& only) const
{
    if (!source.recipeTree) {
        return std::nullopt;
    }
    RecipeSource current{source.recipeTree, source.recipeFile, m_external, only};
    const auto treeAt = [&](const std::string& revision) -> std::shared_ptr<const FileTree> {
        const auto tree = source.recipeRoot.empty() ? failure(Problem{"-", {}, "only files and folders have revisions"})
                                                    : openRevision(source.recipeRoot, revision);
        if (!tree) {
            problems.push_back(tree.error());
        }
        return tree.value_or(nullptr);
    };
    if (!m_request.revision.empty() || source.isBareRepository) {
        current.tree = treeAt(m_request.revision.empty() ? "HEAD" : m_request.revision);
    }
    if (!current.tree) {
        return std::nullopt;
    }
    LintedTree tree = prepareTree(current, m_progress);
    problems.insert(problems.end(), tree.recipes.problems.begin(), tree.recipes.problems.end());
    if (tree.recipes.sweeps.empty() && tree.recipes.problems.empty()) {
        return std::nullopt;
    }
    tree.repositoryPrefix = prefixInRepository(source.recipeRoot);
    const auto baseTree = m_request.base.empty() ? nullptr : treeAt(m_request.base);
    if (!baseTree) {
        return lint(std::make_shared<const LintedTree>(std::move(tree)));
    }
    // A file that was named may have had another name then.
    const bool existed = std::ranges::binary_search(baseTree->paths(), current.file);
    const auto base = std::make_shared<const LintedTree>(
        prepareTree({baseTree, existed ? current.file : "", m_external, {}}, m_progress));
    LintReport report = lint(std::make_shared<const LintedTree>(std::move(tree)), base.get());
    keepNewSince(report, lint(base), m_request.base);
    return report;
}

Result<LintReport> lintAt(const std::string& folder, const std::string& revision, const std::string& externalRecipes,
                          const Progress& progress, const LintedTree* base)
{
    std::vector<Problem> problems;
    const auto onDisk = [&](const std::string& path) -> Result<std::shared_ptr<const FileTree>> {
        const QString name = QString::fromStdString(path);
        if (!QFileInfo(name).isDir()) {
            return failure(Problem{path, {}, "no such folder"});
        }
        return std::make_shared<FolderTree>(name, path, progress, problems);
    };
    const auto files = revision.empty() ? onDisk(folder) : openRevision(folder, revision);
    const auto external = externalRecipes.empty() ? nullptr : onDisk(externalRecipes);
    if (!files || !external) {
        return failure(files ? external.error() : files.error());
    }
    LintedTree tree = prepareTree({*files, {}, *external, {}}, progress);
    tree.recipes.problems.insert(tree.recipes.problems.end(), problems.begin(), problems.end());
    tree.repositoryPrefix = prefixInRepository(folder);
    return lint(std::make_shared<const LintedTree>(std::move(tree)), base);
}

} // namespace sweepscope
