#pragma once

#include "core/recipes/documents.h"
#include "core/recipes/resolve.h"
#include "core/recipes/scripts/scripts.h"

namespace sweepscope {

/// What a file is judged by: the keys that start its lines. So a damaged recipe is still recognised, and other YAML is
/// never parsed.
struct Outline {
    Outline(std::string_view name, std::string_view whole);

    using Keys = std::set<std::string_view>;

    std::string_view path;
    std::string_view text;
    Keys top;
    Keys all;
};

bool hasAny(const Outline::Keys& keys, std::initializer_list<std::string_view> wanted);

/// One tree on its way to its sweeps.
struct Resolving {
    const RecipeSource& source;
    const Progress& progress;
    Documents& documents;
    /// A clone of srt-slurm, if the user named one.
    Documents* external;
    Scripts& scripts;
    RecipeTree& result;

    /// Says of a file that nothing in it was understood: a problem if the user named it, and else not checked.
    void passOver(const std::string& path, const std::string& reason) const;
};

/// One way in which people write down what they run. Each has a folder here, and layout.cpp lists them.
struct RecipeLayout {
    enum class Role : std::uint8_t {
        /// It routes to other files, and beside it those are read only through it.
        Router,
        /// It says all that it runs.
        Whole,
        /// A router may lead to it. In a tree without one it is read by itself.
        Routed,
    };

    Role role;
    bool (*recognises)(const Outline& file);
    /// Adds the sweeps of all its files in the tree.
    void (*read)(const std::vector<std::string>& paths, const Resolving& tree);
    /// For a layout whose files are known by their names.
    bool (*ownsName)(std::string_view path) = nullptr;
    /// Whether one of its files is likely to lead to this one, which is then parsed ahead on another core.
    bool (*mayLeadTo)(std::string_view path) = nullptr;
    /// One of its files is read with the others in its folder.
    bool readsSiblings = false;
    /// Other JSON is taken for results.
    bool isJson = false;
};

std::span<const RecipeLayout* const> allLayouts();

/// Each is null for a file of no known layout.
const RecipeLayout* layoutOfName(std::string_view path);
const RecipeLayout* layoutOfText(std::string_view path, std::string_view text);

} // namespace sweepscope
