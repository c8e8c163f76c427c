#include "core/recipes/resolve.h"

#include "core/recipes/file_kinds.h"
#include "core/recipes/layout.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace sweepscope {
namespace {

class Resolver {
public:
    Resolver(const RecipeSource& source, const Progress& progress)
        : m_source(source), m_progress(progress), m_documents(*source.tree, m_result.problems), m_scripts(m_documents)
    {
        if (source.external) {
            m_external.emplace(*source.external, m_result.problems, true);
        }
        for (const std::string& path : source.tree->paths()) {
            if (const RecipeLayout* layout = layoutOfName(path); layout && layout->role == Role::Router) {
                m_routers[layout].push_back(path);
            }
        }
    }

    RecipeTree run()
    {
        if (m_source.file.empty()) {
            m_documents.parseAheadOf([this] { readTree(); }, likelyDocuments());
        } else {
            readFile(m_source.file);
        }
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
    using Role = RecipeLayout::Role;
    using Files = std::map<const RecipeLayout*, std::vector<std::string>>;

    const RecipeLayout* layoutOf(const std::string& path) const
    {
        const RecipeLayout* named = layoutOfName(path);
        return named ? named : layoutOfText(path, m_source.tree->read(path).value_or(""));
    }

    /// Parsing is most of a lint. The routers are in reverse, as the resolver itself starts on the first.
    std::vector<std::string> likelyDocuments() const
    {
        std::vector<std::string> paths;
        for (const auto& [layout, own] : m_source.sweeps.empty() ? m_routers : Files()) {
            paths.insert(paths.end(), own.rbegin(), own.rend());
            if (layout->mayLeadTo) {
                std::ranges::copy_if(m_source.tree->paths(), std::back_inserter(paths), layout->mayLeadTo);
            }
        }
        return paths;
    }

    /// A script need have no ending, but then it starts with #!.
    bool mayBeARecipe(const std::string& path) const
    {
        const std::string_view folder = fileNameOf(folderOf(path));
        if (!m_routers.empty()) {
            return isYamlName(path) && isOneOf(folder, {"serving", "configs"});
        }
        const std::string_view name = fileNameOf(path);
        return folder != "deprecated" && !name.starts_with('.') && !path.starts_with(".github/") &&
               (isRecipeName(path) ||
                (!contains(name, ".") && m_source.tree->peek(path).value_or("").starts_with("#!")));
    }

    /// Beside routers, a recipe that none leads to is not run.
    void readTree()
    {
        Files files = m_routers;
        for (const std::string& path : m_source.tree->paths()) {
            if (m_progress.cancelled() || !mayBeARecipe(path) || isMasterConfig(path)) {
                continue;
            }
            const RecipeLayout* layout = layoutOf(path);
            if (layout && (layout->role == Role::Whole || m_routers.empty())) {
                files[layout].push_back(path);
            } else if (m_routers.empty()) {
                resolving().passOver(path, "its layout is not known");
            }
        }
        read(files);
    }

    void readFile(const std::string& path)
    {
        const RecipeLayout* layout = layoutOf(path);
        if (layout && layout->role == Role::Routed) {
            read(m_routers);
            keepSweeps([&path](const Sweep& sweep) { return sweep.uses(path); });
        }
        if (m_result.sweeps.empty()) {
            read({{layout, {path}}});
        }
    }

    Resolving resolving()
    {
        return {m_source, m_progress, m_documents, m_external ? &*m_external : nullptr, m_scripts, m_result};
    }

    void read(const Files& files)
    {
        for (const RecipeLayout* layout : allLayouts()) {
            if (files.contains(layout)) {
                layout->read(files.at(layout), resolving());
            }
        }
    }

    void keepSweeps(const std::function<bool(const Sweep&)>& isWanted)
    {
        std::erase_if(m_result.sweeps, std::not_fn(isWanted));
        m_result.unchecked.clear();
    }

    const RecipeSource& m_source;
    const Progress& m_progress;
    RecipeTree m_result;
    Documents m_documents;
    Scripts m_scripts;
    std::optional<Documents> m_external;
    Files m_routers;
};

} // namespace

RecipeTree resolveSweeps(const RecipeSource& source, const Progress& progress)
{
    return Resolver(source, progress).run();
}

} // namespace sweepscope
