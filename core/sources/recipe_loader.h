#pragma once

#include "core/lint/linter.h"
#include "core/sources/source.h"

namespace sweepscope {

struct LintRequest {
    /// Lint this git revision rather than the files on disk.
    std::string revision;
    /// Keep only what is new since this one.
    std::string base;
    /// A clone of srt-slurm.
    std::string externalRecipes;
};

/// Lints the recipes of the sources of one load.
class RecipeLoader {
public:
    RecipeLoader(const LintRequest& request, const Progress& progress, std::vector<Problem>& problems);

    /// Nothing if the source holds no sweep. If `only` is not empty, other sweeps are passed over.
    std::optional<LintReport> lintSource(const OpenedSource& source, std::vector<Problem>& problems,
                                         const std::set<std::string>& only = {}) const;

private:
    const LintRequest& m_request;
    const Progress& m_progress;
    std::shared_ptr<const FileTree> m_external;
};

/// The recipes of a folder of a repository at a revision, or as they are on disk if that is empty. `base` is
/// null unless they are the head of a change.
Result<LintReport> lintAt(const std::string& folder, const std::string& revision, const std::string& externalRecipes,
                          const Progress& progress, const LintedTree* base = nullptr);

} // namespace sweepscope
