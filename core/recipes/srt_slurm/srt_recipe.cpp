#include "core/recipes/srt_slurm/srt_recipe.h"

#include "core/recipes/labels/name_claims.h"
#include "core/recipes/repeated_keys.h"
#include "core/recipes/srt_slurm/variants.h"
#include "core/support/lists.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

using yaml::Entry;
using yaml::Node;

std::string engineNameOf(const Node& root)
{
    for (const Node* name : {&root["engine"], &root["engine"]["type"], &root["backend"]["type"]}) {
        if (name->isScalar()) {
            return name->text;
        }
    }
    // It is srt-slurm's default, but only its own sections show that the file relies on that.
    return root["backend"].find("sglang_config") || root["roles"].isMap() ? "sglang" : "";
}

/// Files both schemas under the same keys.
class RecipeReader {
public:
    RecipeReader(const TextFilePtr& file, const Node& root, Written& written)
        : m_file(file), m_root(root), m_written(written), m_engineConfig(engineNameOf(root) + "_config")
    {
    }

    void read()
    {
        for (const Entry* entry : m_root.effectiveEntries()) {
            if (!isOneOf(entry->key, {"name", "backend", "roles", "environment", "prefill", "decode", "aggregated"})) {
                add(canonicalKey(entry->key), entry);
            }
        }
        for (const Entry* entry : m_root["backend"].effectiveEntries()) {
            if (!entry->key.ends_with("_environment") && entry->key != m_engineConfig) {
                add("backend." + canonicalKey(entry->key), entry);
            }
        }
        for (const EngineRole role : {EngineRole::Prefill, EngineRole::Decode, EngineRole::Aggregated}) {
            readRole(role);
        }
    }

private:
    void add(const std::string& key, const Entry* entry)
    {
        if (entry) {
            m_written.addYaml(key, m_file, *entry);
        }
    }

    void readRole(EngineRole role)
    {
        const std::string longName(name(role));
        const std::string shortName = role == EngineRole::Aggregated ? "agg" : longName;
        const Node& modern = m_root["roles"][m_root["roles"].find(shortName) ? shortName : longName];
        const Node& backend = m_root["backend"];
        const Entry* flags = modern.isMap() ? modern.find("args") : backend[m_engineConfig].find(longName);
        const Node& workers = modern.isMap() ? modern["workers"] : m_root["resources"][shortName + "_workers"];
        // A base may hold the flags of roles that only some of its variants start.
        const bool isIdle = workers.count() == 0 || (workers.isNull() && !modern.isMap() && startsAnyWorker());
        if (!flags || !flags->value->isMap() || isIdle) {
            return;
        }
        add(longName, flags);
        add(longName + ".env", m_root.find("environment"));
        add(longName + ".env", modern.isMap() ? modern.find("env") : backend.find(longName + "_environment"));
        add(fmt::format("resources.{}-nodes", shortName), modern.find("nodes"));
        add(fmt::format("resources.{}-workers", shortName), modern.find("workers"));
        add(fmt::format("resources.gpus-per-{}", shortName), modern.find("gpus"));
        add(longName + ".extra-args", modern.find("extra_args"));
    }

    bool startsAnyWorker() const
    {
        return std::ranges::any_of(m_root["resources"].entries, [](const Entry& entry) {
            return entry.key.ends_with("_workers") && entry.value->count().value_or(0) > 0;
        });
    }

    const TextFilePtr& m_file;
    const Node& m_root;
    Written& m_written;
    std::string m_engineConfig;
};

} // namespace

bool isSrtRecipe(const Node& root)
{
    const Node& recipe = root["base"].isMap() ? root["base"] : root;
    return recipe["benchmark"].isMap() || recipe["backend"].isMap() || recipe["roles"].isMap();
}

Outcome<std::vector<Recipe>> readSrtRecipes(const Document& document, std::string_view selector, const Document* shared,
                                            std::vector<RepeatedKey>& repeats)
{
    const auto variants = selectVariants(document.root, selector);
    if (!variants) {
        return failure(variants.error());
    }
    if (document.root->find("base")) {
        collectRepeatedKeys(document.file, *document.root, "base", repeats);
    } else {
        collectRepeatedKeys(document.file, *document.root, repeats);
    }
    std::vector<Recipe> recipes;
    for (const Variant& variant : *variants) {
        if (!variant.name.empty()) {
            collectRepeatedKeys(document.file, *document.root, variant.name.substr(0, variant.name.find('[')), repeats);
        }
        Recipe& recipe = recipes.emplace_back();
        recipe.file = document.file;
        recipe.variant = variant.name;
        if (const Entry* entry = document.root->find(variant.name)) {
            recipe.claims = claimsOfName(variant.name, Location::named(document.file, entry->keyPosition, "variant"));
        }
        recipe.engine = engineNamed(engineNameOf(*variant.root));
        if (shared != nullptr && shared->root) {
            RecipeReader(shared->file, *shared->root, recipe.written).read();
        }
        RecipeReader(document.file, *variant.root, recipe.written).read();
    }
    return recipes;
}

} // namespace sweepscope
