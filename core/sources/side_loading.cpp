#include "core/sources/side_loading.h"

#include "core/sources/decoding.h"
#include "core/sources/folder_tree.h"
#include "core/sources/snapshot/reading.h"
#include "core/sources/snapshot/stored_view.h"
#include "core/support/json/parser.h"

#include <QFileInfo>

#include <algorithm>

namespace sweepscope {

LintReport narrowedTo(const LoadRequest& request, const LintReport& recipes, Progress& progress)
{
    LoadRequest trial = request;
    trial.linted = recipes;
    const std::vector<Finding> joined = load(trial, progress).lint.findings;
    LintReport kept = recipes;
    kept.findings.clear();
    for (const Finding& finding : joined) {
        const bool isOfThese =
            std::ranges::any_of(recipes.trees, [&finding](const auto& tree) { return tree.get() == finding.origin; });
        if (isOfThese && !finding.points.empty()) {
            kept.findings.emplace_back(finding).points.clear();
        }
    }
    return kept;
}

Dataset loadWithRecipes(LoadRequest request, const std::string& recipes, Progress& progress)
{
    if (recipes.empty()) {
        return load(request, progress);
    }
    // A folder may have an @ in its name, and so may a revision.
    std::size_t at = recipes.size();
    while (at > 0 && at != std::string::npos && !QFileInfo(QString::fromStdString(recipes.substr(0, at))).isDir()) {
        at = recipes.rfind('@', at - 1);
    }
    const auto linted = lintAt(recipes.substr(0, at), at < recipes.size() ? recipes.substr(at + 1) : "",
                               request.lint.externalRecipes, progress);
    if (linted) {
        request.linted = narrowedTo(request, *linted, progress);
    }
    Dataset dataset = load(request, progress);
    if (!linted || linted->sweepCount() == 0) {
        dataset.problems.push_back(linted ? Problem{recipes, {}, "holds no recipe"} : linted.error());
    }
    return dataset;
}

Dataset loadSide(LoadRequest request, const SideChoice& side, Progress& progress)
{
    request.paths = side.sources.empty() ? request.paths : side.sources;
    request.retainedAs = side.retainedAs;
    request.wanted = Wanted::ResultsOrEvals;
    return loadWithRecipes(std::move(request), side.recipes, progress);
}

std::optional<View> storedViewOf(const std::string& path)
{
    // Other files may be huge, and are told by their start. A tool may have moved a snapshot's format from there.
    constexpr std::size_t start = 4096;
    if (!QFileInfo(QString::fromStdString(path)).isFile() ||
        !(path.ends_with(".sweep.json") || isSnapshot(decodeText(readBytes(path, path, start).value_or(""))))) {
        return std::nullopt;
    }
    json::Parser parser;
    const std::string text = readTextFile(path, path).value_or("");
    const auto document = parser.parse(text, json::Arrays::Whole);
    return document && document->has("view") ? std::optional(snapshot::retainedViewOf(*document)) : std::nullopt;
}

} // namespace sweepscope
