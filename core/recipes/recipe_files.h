#pragma once

#include "core/base/file_tree.h"
#include "core/recipes/recipe.h"

namespace sweepscope {

/// Follows CONFIG_FILE references to the recipes of one tree, parsing each file once.
class RecipeFiles {
public:
    /// Files that cannot be read are added to `problems`, once each.
    RecipeFiles(const FileTree& tree, std::vector<Problem>& problems) : m_tree(tree), m_problems(problems) {}

    /// The recipes that `PATH[:selector]` runs, or why they cannot be checked. `root` is the checkout's folder within
    /// the tree, with its slash.
    Outcome<std::vector<Recipe>> resolve(const std::string& root, std::string_view reference);

    struct Document {
        yaml::NodePtr root;
        std::shared_ptr<const std::string> text;
    };
    /// `root` is null if the file could not be read.
    const Document& document(const std::string& path);

private:
    std::optional<std::string> locate(const std::string& root, std::string_view written) const;

    const FileTree& m_tree;
    std::vector<Problem>& m_problems;
    std::map<std::string, Document> m_documents;
};

} // namespace sweepscope
