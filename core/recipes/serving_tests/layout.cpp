#include "core/recipes/layout.h"
#include "core/recipes/commands/command_flags.h"
#include "core/recipes/curve_sorting.h"
#include "core/recipes/file_kinds.h"
#include "core/recipes/labels/name_claims.h"
#include "core/recipes/measure.h"
#include "core/recipes/repeated_keys.h"
#include "core/support/text.h"

#include <algorithm>

// The serving-tests*.json of vLLM's and PyTorch's CI.

namespace sweepscope {
namespace {

using yaml::Node;

constexpr std::size_t mostTests = 2'000;

bool isServingTests(const Outline& file)
{
    return trimmed(file.text).find_first_of("[{") == 0 && contains(file.text, "\"test_name\"") &&
           contains(file.text, "\"client_parameters\"");
}

/// One test, over the file's defaults.
class ServingTestReader {
public:
    ServingTestReader(const TextFilePtr& file, const Node& defaults, const Node& test)
        : m_file(file), m_defaults(defaults), m_test(test)
    {
    }

    Sweep read(const Location& name, bool isInSglangFolder) const
    {
        Arm arm = armFor(recipeOf(name, isInSglangFolder));
        arm.at = arm.reference = name;
        arm.rates = std::max<std::size_t>(holderOf("qps_list")["qps_list"].items.size(), 1);
        // The results carry the test's name, and nothing else of it.
        arm.claims = claimsOfName(name.value, name);
        for (Claim& claim : arm.claims) {
            claim.weight = Severity::Error;
        }
        const Recipe& recipe = arm.recipes.front();
        addClaim(arm.claims, Subject::RequestedModel, recipe.written.find("benchmark.model"));

        Sweep sweep;
        sweep.name = name.value;
        sweep.at = name;
        sweep.origin = m_file->path();
        sweep.model = recipe.textOf("benchmark.model");
        collectRepeatedKeys(m_file, m_test, sweep.repeatedKeys);
        Workloads workloads;
        workloads.add({}, std::move(arm));
        sweep.blocks = workloads.curves();
        return sweep;
    }

private:
    const Node& holderOf(std::string_view key) const { return m_test.find(key) ? m_test : m_defaults; }

    /// A flag without a value is written with an empty one.
    void addParameters(std::string_view key, const std::string& section, Written& written) const
    {
        for (const Node* holder : {&m_defaults, &m_test}) {
            if (const yaml::Entry* parameters = holder->find(key)) {
                written.sections.insert_or_assign(section,
                                                  Location::named(m_file, parameters->keyPosition, parameters->key));
            }
            for (const yaml::Entry* entry : (*holder)[key].effectiveEntries()) {
                const std::string flag = section.ends_with(".env") ? entry->key : canonicalKey(entry->key);
                const std::string own = section + "." + (section == "benchmark" ? clientKey(flag) : flag);
                written.addYaml(own, m_file, *entry);
                if (const auto added = written.values.find(own);
                    added != written.values.end() && added->second.value.empty()) {
                    added->second.value = "true";
                }
            }
        }
    }

    Recipe recipeOf(const Location& name, bool isInSglangFolder) const
    {
        Recipe recipe;
        recipe.kind = Recipe::Kind::Manifest;
        recipe.file = m_file;
        recipe.variant = name.value;
        recipe.client = Client::VllmBench;
        addParameters("server_parameters", "aggregated", recipe.written);
        addParameters("server_environment_variables", "aggregated.env", recipe.written);
        addParameters("client_parameters", "benchmark", recipe.written);
        if (const yaml::Entry* list = holderOf("max_concurrency_list").find("max_concurrency_list")) {
            recipe.written.addYaml("benchmark.concurrencies", m_file, *list);
        }
        recipe.engine =
            isInSglangFolder || recipe.written.find("aggregated.model-path") ? Engine::Sglang : Engine::Vllm;
        measure(recipe, std::nullopt);
        if (const auto rates = locate(m_file, holderOf("qps_list"), "qps_list")) {
            recipe.settings[Measured::RequestRate] = {rates->value, *rates};
        }
        return recipe;
    }

    const TextFilePtr& m_file;
    const Node& m_defaults;
    const Node& m_test;
};

/// Each test is a sweep. The file is a list of them, or has one under "tests" beside "defaults".
void readServingTestFile(const std::string& path, const Resolving& tree)
{
    const Document& document = tree.documents.yaml(path);
    if (!document.root) {
        return;
    }
    const Node& root = *document.root;
    const auto& tests = root.isMap() ? root["tests"].items : root.items;
    if (tests.empty() || tests.size() > mostTests) {
        tree.passOver(path, "it lists no test, or more than 2,000");
        return;
    }
    // PyTorch's CI starts SGLang from the same kind of file.
    const bool isSglang = contains(tree.source.tree->fullPath(path), "sglang-benchmarks/");
    std::map<std::string, Location> names;
    for (const auto& test : tests) {
        const auto name = locate(document.file, *test, "test_name");
        if (!name) {
            tree.documents.complain(path, test->position.line, "a test needs a test_name");
            continue;
        }
        Sweep sweep = ServingTestReader(document.file, root["defaults"], *test).read(*name, isSglang);
        if (const auto [first, isNew] = names.try_emplace(name->value, *name); !isNew) {
            Location again = *name;
            again.setting = "the test " + name->value;
            sweep.repeatedKeys.push_back({first->second, again});
        }
        tree.result.sweeps.push_back(std::move(sweep));
    }
}

void readServingTests(const std::vector<std::string>& paths, const Resolving& tree)
{
    for (const std::string& path : paths) {
        readServingTestFile(path, tree);
    }
}

} // namespace

extern const RecipeLayout servingTestsLayout{.role = RecipeLayout::Role::Whole,
                                             .recognises = isServingTests,
                                             .read = readServingTests,
                                             .ownsName = isServingTestsName,
                                             .isJson = true};

} // namespace sweepscope
