#include "core/recipes/recipe_files.h"

#include "core/recipes/variants.h"
#include "core/yaml/parser.h"

#include <algorithm>

namespace sweepscope {

const RecipeFiles::Document& RecipeFiles::document(const std::string& path)
{
    const auto [entry, isNew] = m_documents.try_emplace(path);
    if (isNew) {
        const auto text = m_tree.read(path);
        const auto root =
            text.and_then([&](const std::string& source) { return yaml::parse(source, m_tree.displayPath(path)); });
        if (root) {
            entry->second = {*root, std::make_shared<const std::string>(*text)};
        } else {
            m_problems.push_back(root.error());
        }
    }
    return entry->second;
}

/// A reference is a path in a clone of srt-slurm, over whose recipes/ the launcher copies the local ones.
std::optional<std::string> RecipeFiles::locate(const std::string& root, std::string_view written) const
{
    constexpr std::string_view clonePrefix = "recipes/";
    std::vector<std::string> candidates;
    if (written.starts_with(clonePrefix)) {
        candidates.push_back(root + "benchmarks/multi_node/srt-slurm-recipes/" +
                             std::string(written.substr(clonePrefix.size())));
    }
    candidates.push_back(root + std::string(written));
    for (const std::string& candidate : candidates) {
        if (std::ranges::binary_search(m_tree.paths(), candidate)) {
            return candidate;
        }
    }
    return std::nullopt;
}

Outcome<std::vector<Recipe>> RecipeFiles::resolve(const std::string& root, std::string_view reference)
{
    const auto colon = reference.find(':');
    const auto path = locate(root, reference.substr(0, colon));
    if (!path) {
        return failure(std::string("the recipe is not among this tree's srt-slurm recipes"));
    }
    const Document& file = document(*path);
    if (!file.root) {
        return failure(std::string("the recipe could not be read"));
    }
    const auto variants = selectVariants(file.root, colon == std::string_view::npos ? "" : reference.substr(colon + 1));
    if (!variants) {
        return failure(variants.error());
    }
    std::vector<Recipe> recipes;
    for (const Variant& variant : *variants) {
        if (!recipes.emplace_back(*path, variant.name, variant.root, file.text).isUnderstood()) {
            return failure(std::string("the recipe has no benchmark or backend section"));
        }
    }
    return recipes;
}

} // namespace sweepscope
