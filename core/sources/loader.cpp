#include "core/sources/loader.h"

#include "core/analysis/recipe_join.h"
#include "core/readers/registry.h"
#include "core/recipes/file_kinds.h"
#include "core/sources/folder_tree.h"
#include "core/sources/load_cache.h"
#include "core/sources/result_config.h"
#include "core/sources/source_tags.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QFileInfo>
#include <QStandardPaths>
#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sweepscope {
namespace {

/// The same for a file and for a link to it.
std::string identityOf(const std::string& path)
{
    const QString target = QFileInfo(QString::fromStdString(path)).canonicalFilePath();
    return target.isEmpty() ? path : target.toStdString();
}

/// Then the files themselves are the newer word, and the snapshot would only bring back what they have replaced.
bool hasItsSourcesIn(const FileTree& folder, const LoadedFile& snapshot)
{
    const std::string root = folder.fullPath("");
    return std::ranges::all_of(snapshot.results.points, [&](const Point& point) {
        const std::string& path = point.source.file->diskPath;
        return path.starts_with(root) && std::ranges::binary_search(folder.paths(), path.substr(root.size()));
    });
}

/// The folders that have a master config.
std::set<std::string> checkoutsIn(const FileTree& tree)
{
    std::set<std::string> roots;
    for (const std::string& path : tree.paths()) {
        if (isMasterConfig(path)) {
            roots.insert(checkoutOf(path));
        }
    }
    return roots;
}

bool isYamlOrTests(const std::string& path)
{
    return isYamlName(path) || isServingTestsName(path);
}

std::string aboutSamples(const SourceSummary& checkout)
{
    return counted(checkout.samples, "result") + " may be samples of this checkout; name their folder too";
}

class Loader {
public:
    Loader(const LoadRequest& request, Progress& progress)
        : m_request(request), m_progress(progress), m_recipes(request.lint, progress, m_dataset.problems)
    {
    }

    Dataset run()
    {
        m_dataset.lint = m_request.linted;
        loadHardwareTable();
        const auto share = 1.0 / static_cast<double>(m_request.paths.size());
        for (std::size_t i = 0; i < m_request.paths.size() && !m_progress.cancelled(); ++i) {
            loadSource(m_request.paths[i], static_cast<double>(i) * share, share);
        }
        if (m_dataset.points.empty()) {
            for (const Checkout& checkout : m_checkouts) {
                loadOwnResults(checkout);
            }
        }
        if (m_dataset.points.empty() &&
            (m_request.wanted == Wanted::Results || (wantsResults() && m_dataset.evals.empty()))) {
            refuseWithoutResults();
        }
        for (const auto& tree : m_dataset.lint.trees) {
            // What was read as a recipe was not passed over.
            std::set<std::string> recipes;
            for (const TextFilePtr& file : tree->recipes.files) {
                recipes.insert(tree->source.tree->displayPath(file->path()));
            }
            std::erase_if(m_dataset.skippedFiles,
                          [&recipes](const std::string& path) { return recipes.contains(path); });
            m_dataset.resultConfigs.push_back({{}, tree->config});
        }
        if (!m_progress.cancelled()) {
            complete();
        }
        return std::move(m_dataset);
    }

private:
    /// What a file lies among.
    enum class Neighbours : std::uint8_t { Results, LooseRecipes, Checkout };

    struct Checkout {
        OpenedSource source;
        /// Its place among the dataset's sources.
        std::size_t place = 0;
        /// Those of its files that may be results, by folder.
        std::map<std::string, std::vector<std::string>> folders = {};
    };

    bool wantsResults() const { return m_request.wanted <= Wanted::ResultsOrEvals; }

    void complete()
    {
        try {
            tagSources(m_dataset);
            repriceRetained();
            completePoints(m_dataset, std::move(m_completion));
        } catch (const std::bad_alloc&) {
            m_dataset.checks.clear();
            m_dataset.points = std::vector<Point>();
            m_dataset.problems.push_back({joinAtMost(m_request.paths, 3), {}, std::string(outOfMemoryMessage)});
        }
    }

    /// A snapshot keeps its prices, unless the user names others.
    void repriceRetained()
    {
        const Prices& prices = m_request.prices;
        for (Point& point : m_dataset.points) {
            if (point.isRetained() && (prices.isRented || prices.own.contains(point.constants->name))) {
                HardwareEntry constants = *point.constants;
                const HardwareEntry* chosen = m_dataset.hardware.find(constants.name);
                constants.usdPerGpuHour = chosen ? chosen->usdPerGpuHour : std::nullopt;
                point.constants = std::make_shared<const HardwareEntry>(std::move(constants));
            }
        }
    }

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
        m_dataset.hardware.choose(m_request.prices);
    }

    void loadSource(const std::string& path, double start, double share)
    {
        const SourceSummary before{
            path, m_dataset.points.size(), m_dataset.lint.sweepCount(), m_dataset.problems.size(),
            0,    m_dataset.evals.size()};
        m_metMore = false;
        m_metAgain = false;
        const OpenedSource source = m_request.pasted.contains(path) ? openBytes(path, m_request.pasted.at(path))
                                                                    : openSource(path, m_progress, m_dataset.problems);
        const bool hasRecipes = loadRecipes(path, source);

        const bool hasSweeps = hasRecipes && (m_metAgain || m_dataset.lint.sweepCount() > before.sweeps);
        const std::set<std::string> roots = hasSweeps ? checkoutsIn(*source.recipeTree) : std::set<std::string>();
        const Neighbours neighbours =
            hasRecipes && !holdsOnlyScripts(before.sweeps) ? Neighbours::LooseRecipes : Neighbours::Results;
        Checkout checkout{source, m_dataset.sources.size()};
        const std::size_t candidates =
            m_request.lint.revision.empty() || !source.recipeTree ? source.candidates.size() : 0;
        const double step = share / static_cast<double>(std::max<std::size_t>(candidates, 1));
        for (std::size_t i = 0; i < candidates && !m_progress.cancelled(); ++i) {
            m_progress.beginStep(start + static_cast<double>(i) * step, step);
            const std::string& file = source.candidates[i];
            const auto holdsIt = [&file](const std::string& root) { return file.starts_with(root); };
            if (path != demoPath && std::ranges::any_of(roots, holdsIt)) {
                if (mayBeOwnResult(file)) {
                    checkout.folders[std::string(folderOf(file))].push_back(file);
                }
            } else if (isNew(*source.tree, file)) {
                adopt(read(source, path, file), source, path, file, neighbours);
            }
        }
        if (!checkout.folders.empty()) {
            m_checkouts.push_back(std::move(checkout));
        }
        finishSource(source, before, hasRecipes);
    }

    void finishSource(const OpenedSource& source, const SourceSummary& before, bool hasRecipes)
    {
        const std::string& path = before.path;
        SourceSummary summary{path,
                              m_dataset.points.size() - before.points,
                              m_dataset.lint.sweepCount() - before.sweeps,
                              m_dataset.problems.size() - before.problems,
                              0,
                              m_dataset.evals.size() - before.evals};
        if (summary.points + summary.evals > 0 &&
            (!hasRecipes || (!m_dataset.lint.trees.empty() && !m_dataset.lint.trees.back()->config.file))) {
            loadResultConfig(path);
        }

        if (summary.points + summary.evals + summary.sweeps + summary.problems == 0 && !m_metAgain && !m_metMore) {
            if (m_request.cache && source.tree && source.isFolder) {
                m_dataset.notices.push_back(path + " holds no result yet, and is being watched");
            } else {
                m_dataset.problems.push_back({path, {}, nothingFound()});
                summary.problems = 1;
            }
        }
        m_dataset.sources.push_back(std::move(summary));
    }

    /// Of the source that was linted last. Scripts lie beside the results that they made.
    bool holdsOnlyScripts(std::size_t sweepsBefore) const
    {
        return m_dataset.lint.sweepCount() > sweepsBefore &&
               std::ranges::none_of(m_dataset.lint.trees.back()->recipes.sweeps, isYamlOrTests, &Sweep::origin);
    }

    /// The tables in a checkout's manual are not what it was opened for, and a check of its recipes need not read logs.
    bool mayBeOwnResult(const std::string& file) const
    {
        return m_request.wanted == Wanted::Recipes ? isNamedAsJson(file) && !file.ends_with(".gz")
                                                   : extensionOf(file) != "md";
    }

    /// A checkout holds samples and other tools' files. Only a folder with a result of one of its recipes is its own.
    void loadOwnResults(const Checkout& checkout)
    {
        SourceSummary& summary = m_dataset.sources.at(checkout.place);
        const auto hasRecipe = hasRecipeIn(m_dataset.lint);
        const auto isOwn = [&hasRecipe](const Point& point) { return !point.isRetained() && hasRecipe(point); };
        const std::size_t pointsBefore = m_dataset.points.size();
        for (const auto& [folder, files] : checkout.folders) {
            std::vector<std::pair<std::string, LoadedFile>> loaded;
            std::size_t results = 0;
            bool hasOwn = false;
            for (const std::string& file : files) {
                if (!m_progress.cancelled() && isNew(*checkout.source.tree, file)) {
                    loaded.emplace_back(file, read(checkout.source, summary.path, file));
                    const std::vector<Point>& points = loaded.back().second.results.points;
                    results += static_cast<std::size_t>(std::ranges::count(points, false, &Point::isRetained));
                    hasOwn = hasOwn || std::ranges::any_of(points, isOwn);
                }
            }
            if (!hasOwn) {
                summary.samples += results;
                continue;
            }
            for (auto& [file, contents] : loaded) {
                adopt(std::move(contents), checkout.source, summary.path, file, Neighbours::Checkout);
            }
        }
        summary.points = m_dataset.points.size() - pointsBefore;
        if (summary.points > 0 && summary.samples > 0 && m_request.wanted != Wanted::Recipes) {
            m_dataset.notices.push_back(summary.path + ": " + aboutSamples(summary));
        }
    }

    void refuseWithoutResults()
    {
        const bool hasAside = !m_completion.powerLogs.empty() || !m_completion.evalSubjects.empty();
        for (SourceSummary& source : m_dataset.sources) {
            if (source.evals > 0 && source.problems == 0) {
                m_dataset.problems.push_back({source.path,
                                              {},
                                              counted(source.evals, "eval holds", "evals hold") +
                                                  " accuracy and not speed; sweepscope evals lists them"});
                source.problems = 1;
            } else if ((source.sweeps > 0 || hasAside) && source.problems == 0) {
                m_dataset.problems.push_back(
                    {source.path, {}, source.samples > 0 ? aboutSamples(source) : nothingFound()});
                source.problems = 1;
            }
        }
    }

    std::string nothingFound() const
    {
        const std::string results = fmt::format("no result of {}", knownFormats());
        return wantsResults() ? "holds " + results : "holds no master config, recipe or serving file, and " + results;
    }

    /// A file that two of the named paths lead to counts once.
    bool isNew(const FileTree& tree, const std::string& path)
    {
        const bool isNew = m_seenFiles.insert(identityOf(tree.fullPath(path))).second;
        m_metAgain = m_metAgain || !isNew;
        return isNew;
    }

    void reportOfLinting(const std::vector<Problem>& problems)
    {
        for (const Problem& problem : problems) {
            if (wantsResults()) {
                addOnce(m_dataset.notices, describe(problem));
            } else {
                addOnce(m_dataset.problems, problem);
            }
        }
    }

    void loadResultConfig(const std::string& path)
    {
        std::vector<Problem> problems;
        if (auto config = resultConfigFor(path, problems)) {
            m_dataset.resultConfigs.push_back(std::move(*config));
        }
        reportOfLinting(problems);
    }

    /// Returns whether the source has any.
    bool loadRecipes(const std::string& path, const OpenedSource& source)
    {
        const auto lint = [&] {
            LoadCache::Lint fresh;
            try {
                fresh.report = m_recipes.lintSource(source, fresh.problems);
            } catch (const std::bad_alloc&) {
                fresh.problems = {{path, {}, std::string(outOfMemoryMessage)}};
            }
            return fresh;
        };
        LoadCache::Lint linted = m_request.cache ? m_request.cache->lintOf(path, source, lint, m_progress) : lint();
        std::optional<LintReport>& report = linted.report;
        std::vector<Problem>& problems = linted.problems;
        reportOfLinting(problems);
        if (!report) {
            return false;
        }
        // Two of the named paths may lead to one sweep.
        const LintedTree& tree = *report->trees.front();
        std::set<std::string> known;
        std::set<std::string> fresh;
        std::map<std::string, std::string> identities;
        for (const Sweep& sweep : tree.recipes.sweeps) {
            std::string& identity = identities[sweep.origin];
            if (identity.empty()) {
                identity = source.recipeRoot.empty() ? tree.source.tree->fullPath(sweep.origin)
                                                     : identityOf(source.recipeRoot + "/" + sweep.origin);
            }
            (m_seenSweeps.emplace(identity, sweep.name).second ? fresh : known).insert(sweep.name);
        }
        std::erase_if(known, [&fresh](const std::string& name) { return fresh.contains(name); });
        m_metAgain = !known.empty();
        if (m_metAgain) {
            report = fresh.empty() ? std::nullopt : m_recipes.lintSource(source, problems, fresh);
        }
        if (report) {
            m_dataset.lint.append(std::move(*report));
        }
        return true;
    }

    TableChoices tablesFor(const std::string& named) const
    {
        TableChoices tables =
            m_request.tablesBySource.contains(named) ? m_request.tablesBySource.at(named) : TableChoices();
        tables.columns.insert(m_request.tables.columns.begin(), m_request.tables.columns.end());
        tables.decimal = tables.decimal ? tables.decimal : m_request.tables.decimal;
        return tables;
    }

    LoadedFile read(const OpenedSource& source, const std::string& path, const std::string& file)
    {
        const TableChoices tables = tablesFor(path);
        if (!m_request.cache) {
            return loadFile(source, file, tables, m_progress);
        }
        const LoadCache::Entry entry = m_request.cache->load(source, file, tables, m_progress);
        if (entry.isAwaited) {
            m_dataset.awaitedFiles.push_back(source.tree->displayPath(file));
        }
        return *entry.file;
    }

    void keepRetainedSide(FileResults& results) const
    {
        if (m_request.retainedAs.empty()) {
            return;
        }
        const auto isOfOther = [this, key = Symbol(tag_keys::comparedAs)](const Point& point) {
            const Tag* side = point.tag(key);
            return side != nullptr && side->value.text() != m_request.retainedAs;
        };
        std::erase_if(results.points, isOfOther);
        std::erase_if(results.evals, [&isOfOther](const Eval& eval) { return isOfOther(eval.subject); });
    }

    void adopt(LoadedFile loaded, const OpenedSource& source, const std::string& path, const std::string& file,
               Neighbours neighbours)
    {
        const FileTree& tree = *source.tree;
        // All kinds of JSON lie among recipes, and must not fail a check of those.
        const bool isQuiet = neighbours != Neighbours::Results && m_request.wanted == Wanted::Recipes;
        const bool isAllRetained =
            !loaded.snapshots.empty() && std::ranges::all_of(loaded.results.points, &Point::isRetained);
        if (source.isFolder && isAllRetained &&
            (neighbours == Neighbours::Checkout || hasItsSourcesIn(tree, loaded) ||
             identityOf(tree.fullPath(file)) == identityOf(m_request.ignoredFile))) {
            if (!isQuiet) {
                m_dataset.notices.push_back(
                    tree.displayPath(file) +
                    ": this snapshot was passed over for the files around it; name it to open it");
            }
            m_seenFiles.erase(identityOf(tree.fullPath(file)));
            return;
        }
        // A file that a folder passed over may still be named itself.
        if (loaded.skippedFiles == std::vector{tree.displayPath(file)}) {
            m_seenFiles.erase(identityOf(tree.fullPath(file)));
        }
        if (path == demoPath) {
            for (Point& point : loaded.results.points) {
                point.illustrative = true;
            }
            for (Eval& eval : loaded.results.evals) {
                eval.subject.illustrative = true;
            }
        }
        keepRetainedSide(loaded.results);
        for (ColumnQuestion& question : loaded.results.questions) {
            question.source = path;
        }
        for (LintReport& findings : loaded.findings) {
            m_dataset.lint.append(std::move(findings));
        }
        m_metMore = m_metMore || loaded.results.hasEvidence();
        moveAll(loaded.results.points, m_dataset.points);
        moveAll(loaded.results.evals, m_dataset.evals);
        moveAll(loaded.results.evalSubjects, m_completion.evalSubjects);
        moveAll(loaded.results.powerLogs, m_completion.powerLogs);
        if (!isQuiet) {
            moveAll(loaded.results.questions, m_dataset.questions);
            moveAll(loaded.results.problems, m_dataset.problems);
            moveAll(loaded.results.notices, m_dataset.notices);
            moveAll(loaded.skippedFiles, m_dataset.skippedFiles);
        } else if (!loaded.results.problems.empty() || !loaded.results.questions.empty()) {
            m_dataset.lint.unchecked.push_back(
                {{}, tree.displayPath(file), "it could not be read whole as results; name it to see why"});
        }
        moveAll(loaded.snapshots, m_dataset.snapshots);
        moveAll(loaded.fetches, m_dataset.fetches);
        moveAll(loaded.resultConfigs, m_dataset.resultConfigs);
    }

    const LoadRequest& m_request;
    Progress& m_progress;
    Dataset m_dataset;
    Completion m_completion{m_request.labelPatterns, m_request.assignments, m_request.slo};
    RecipeLoader m_recipes;
    std::vector<Checkout> m_checkouts;
    std::set<std::string> m_seenFiles;
    /// By file and name.
    std::set<std::pair<std::string, std::string>> m_seenSweeps;
    /// The current source led to a file that an earlier one had.
    bool m_metAgain = false;
    /// It has something that counts only beside the results of another, such as a power log.
    bool m_metMore = false;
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
