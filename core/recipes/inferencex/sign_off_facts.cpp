#include "core/recipes/inferencex/sign_off_facts.h"

#include "core/support/lists.h"
#include "core/support/text.h"
#include "core/support/yaml/parser.h"

#include <algorithm>

namespace sweepscope {

SignOffFacts::SignOffFacts(Documents& documents, const std::string& checkout)
{
    const std::string changelog = checkout + "perf-changelog.yaml";
    m_isInferencex = documents.has(changelog) || documents.has(checkout + "docs/PR_REVIEW_CHECKLIST.md") ||
                     !documents.startingWith(checkout + "infx/").empty();
    for (const std::string& path : documents.startingWith(checkout + "docs/waiver/")) {
        if (const TextFilePtr file = path.ends_with(".md") ? documents.text(path) : nullptr) {
            m_waivers.push_back(file);
        }
    }
    const TextFilePtr file = documents.has(changelog) ? documents.text(changelog) : nullptr;
    if (!file || !contains(file->text(), "append-only")) {
        return;
    }
    const yaml::NodePtr& entries = documents.yaml(changelog).root;
    for (const auto& entry : entries ? entries->items : std::vector<yaml::NodePtr>()) {
        auto at = locate(file, *entry, "append-only");
        if (!at || parseBool(at->value) != true) {
            continue;
        }
        at->value = yaml::flowText((*entry)["description"]);
        for (const auto& key : (*entry)["config-keys"].items) {
            m_appendOnly.emplace_back(key->text, *at);
        }
    }
}

SignOff SignOffFacts::of(const std::string& sweep) const
{
    SignOff facts;
    facts.isRequired = m_isInferencex;
    facts.mayPatchEngine = std::ranges::any_of(m_waivers, [&sweep](const TextFilePtr& file) {
        return contains(file->text(), sweep) && isAmong(sweep, split(file->text(), " \t\r\n`*,;:()[]\"'|"));
    });
    for (const auto& [pattern, at] : m_appendOnly) {
        if (matchesGlob(sweep, pattern)) {
            facts.appendOnly.push_back(at);
        }
    }
    return facts;
}

} // namespace sweepscope
