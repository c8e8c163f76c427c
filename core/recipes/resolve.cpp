#include "core/recipes/resolve.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/recipes/file_kinds.h"
#include "core/recipes/loose_recipes.h"
#include "core/recipes/master_config.h"
#include "core/recipes/serving_file.h"

namespace sweepscope {
namespace {

class Resolver {
public:
    Resolver(const RecipeSource& source, const Progress& progress)
        : m_source(source), m_progress(progress), m_documents(*source.tree, m_result.problems)
    {
        if (source.external) {
            m_external.emplace(*source.external, m_result.problems, true);
        }
    }

    void adoptMasters(const RecipeTree& earlier)
    {
        for (const auto& [file, root] : earlier.masters) {
            m_documents.adopt({file, root});
        }
    }

    RecipeTree run()
    {
        if (m_source.file.empty()) {
            m_documents.parseAheadOf([this] { readTree(); }, likelyDocuments());
        } else {
            readFile(m_source.file);
        }
        readLooseRecipes(m_loose, m_documents, m_result);
        if (!m_source.sweeps.empty()) {
            keepSweeps([this](const Sweep& sweep) { return m_source.sweeps.contains(sweep.name); });
        }
        m_result.files = m_documents.filesRead();
        if (m_external) {
            std::ranges::copy(m_external->filesRead(), std::back_inserter(m_result.files));
        }
        return std::move(m_result);
    }

private:
    RecipeFileKind kindOf(const std::string& path) const
    {
        return isMasterConfig(path) ? RecipeFileKind::Master : kindOfText(m_source.tree->read(path).value_or(""));
    }

    /// Parsing is most of a lint, and nearly every recipe in this folder is routed to. The master configs are in
    /// reverse, as the resolver itself starts on the first.
    std::vector<std::string> likelyDocuments() const
    {
        const std::vector<std::string>& all = m_source.tree->paths();
        std::vector<std::string> paths;
        if (m_source.sweeps.empty()) {
            std::ranges::copy_if(all, std::back_inserter(paths), isMasterConfig);
            std::ranges::reverse(paths);
        }
        if (!paths.empty()) {
            std::ranges::copy_if(all, std::back_inserter(paths), [](const std::string& path) {
                return isYamlName(path) && contains(path, "/srt-slurm-recipes/");
            });
        }
        return paths;
    }

    bool readMasters()
    {
        bool found = false;
        for (const std::string& path : m_source.tree->paths()) {
            if (isMasterConfig(path)) {
                read(path, RecipeFileKind::Master);
                found = true;
            }
        }
        return found;
    }

    /// Beside master configs, a recipe that none routes to is not run.
    void readTree()
    {
        const bool hasMasters = readMasters();
        for (const std::string& path : m_source.tree->paths()) {
            const std::string_view folder = fileNameOf(folderOf(path));
            if (!isYamlName(path) || isMasterConfig(path) || folder == "deprecated" || m_progress.cancelled() ||
                (hasMasters && !isOneOf(folder, {"serving", "configs"}))) {
                continue;
            }
            if (const RecipeFileKind kind = kindOf(path);
                kind == RecipeFileKind::Serving || (!hasMasters && kind != RecipeFileKind::Script)) {
                read(path, kind);
            }
        }
    }

    void readFile(const std::string& path)
    {
        const RecipeFileKind kind = kindOf(path);
        if ((kind == RecipeFileKind::SrtSlurm || kind == RecipeFileKind::Script) && readMasters()) {
            keepSweeps([&path](const Sweep& sweep) { return sweep.uses(path); });
        }
        if (m_result.sweeps.empty()) {
            read(path, kind);
        }
    }

    void keepSweeps(const std::function<bool(const Sweep&)>& isWanted)
    {
        std::erase_if(m_result.sweeps, std::not_fn(isWanted));
        std::erase_if(m_result.unchecked, [this](const Unchecked& unchecked) {
            return std::ranges::count(m_result.sweeps, unchecked.sweep, &Sweep::name) == 0;
        });
    }

    void read(const std::string& path, RecipeFileKind kind)
    {
        if (kind == RecipeFileKind::Master) {
            const std::string root = checkoutOf(path);
            Checkout& checkout =
                m_checkouts.try_emplace(root, m_documents, m_external ? &*m_external : nullptr, root).first->second;
            const std::size_t earlier = m_result.sweeps.size();
            readMasterConfig(path, checkout, m_source.sweeps, m_progress, m_result);
            noteSharedNames(earlier);
            if (const Document& master = m_documents.yaml(path); master.root) {
                m_result.masters.emplace(master.file, master.root);
            }
        } else if (kind == RecipeFileKind::Serving) {
            readServingFile(path, m_documents, m_result);
        } else if (kind == RecipeFileKind::SrtSlurm) {
            m_loose.push_back(path);
        } else if (kind == RecipeFileKind::Script) {
            readLooseScript(path, m_documents, m_result);
        }
    }

    /// The master configs of one folder are merged into one mapping when a run is planned.
    void noteSharedNames(std::size_t firstNew)
    {
        for (Sweep& sweep : std::span(m_result.sweeps).subspan(firstNew)) {
            const auto [first, isNew] =
                m_definitions.try_emplace({std::string(folderOf(sweep.origin)), sweep.name}, sweep.at);
            if (!isNew) {
                sweep.repeatedKeys.push_back({first->second, sweep.at, false, true});
            }
        }
    }

    const RecipeSource& m_source;
    const Progress& m_progress;
    RecipeTree m_result;
    Documents m_documents;
    std::optional<Documents> m_external;
    std::map<std::string, Checkout> m_checkouts;
    std::vector<std::string> m_loose;
    /// By folder and name.
    std::map<std::pair<std::string, std::string>, Location> m_definitions;
};

/// The sweeps that run the file or look for it; nothing if none runs it, or one is not of a master config.
std::optional<std::set<std::string>> sweepsBehind(const std::string& path, const RecipeTree& tree)
{
    const auto looksForIt = [&path](const Block& block) {
        return std::ranges::any_of(block.arms,
                                   [&path](const Arm& arm) { return arm.missing && arm.missing->path == path; });
    };
    std::set<std::string> names;
    bool isRun = false;
    for (const Sweep& sweep : tree.sweeps) {
        const bool runsIt = sweep.uses(path);
        if (runsIt && (sweep.origin == path || !isMasterConfig(sweep.origin))) {
            return std::nullopt;
        }
        if (runsIt || std::ranges::any_of(sweep.blocks, looksForIt)) {
            names.insert(sweep.name);
        }
        isRun = isRun || runsIt;
    }
    // A script that cannot be followed at some point leaves no recipe there, and only this trace.
    for (const Unchecked& each : tree.unchecked) {
        if (each.what == path) {
            names.insert(each.sweep);
        }
    }
    // Launchers and shared settings lie elsewhere.
    return isRun && contains(path, "benchmarks/") ? std::optional(names) : std::nullopt;
}

RecipeTree spliced(RecipeTree tree, RecipeTree part, const std::set<std::string>& names)
{
    std::map<std::string_view, std::size_t> order;
    auto fresh = part.sweeps.begin();
    for (Sweep& sweep : tree.sweeps) {
        if (names.contains(sweep.name)) {
            sweep = std::move(*fresh++);
        }
        order.emplace(sweep.name, order.size());
    }
    std::erase_if(tree.unchecked, [&names](const Unchecked& each) { return names.contains(each.sweep); });
    moveAll(part.unchecked, tree.unchecked);
    std::ranges::stable_sort(tree.unchecked, {}, [&order](const Unchecked& each) {
        const auto found = order.find(each.sweep);
        return found == order.end() ? order.size() : found->second;
    });
    for (const TextFilePtr& file : part.files) {
        const auto known = std::ranges::find(tree.files, file->path(), &TextFile::path);
        (known == tree.files.end() ? tree.files.emplace_back() : *known) = file;
    }
    return tree;
}

} // namespace

RecipeTree resolveSweeps(const RecipeSource& source, const Progress& progress)
{
    return Resolver(source, progress).run();
}

std::optional<RecipeTree> resolveAgain(const RecipeSource& source, const RecipeTree& earlier,
                                       const std::set<std::string>& changed, const Progress& progress)
{
    if (!earlier.problems.empty() || !source.file.empty() || !source.sweeps.empty() || source.external ||
        changed.empty()) {
        return std::nullopt;
    }
    RecipeSource some = source;
    for (const std::string& path : changed) {
        auto names = sweepsBehind(path, earlier);
        if (!names) {
            return std::nullopt;
        }
        some.sweeps.merge(*names);
    }
    Resolver resolver(some, progress);
    resolver.adoptMasters(earlier);
    RecipeTree part = resolver.run();
    const auto isAffected = [&some](const Sweep& sweep) { return some.sweeps.contains(sweep.name); };
    if (!part.problems.empty() || std::ssize(part.sweeps) != std::ranges::count_if(earlier.sweeps, isAffected)) {
        return std::nullopt;
    }
    return spliced(earlier, std::move(part), some.sweeps);
}

} // namespace sweepscope
