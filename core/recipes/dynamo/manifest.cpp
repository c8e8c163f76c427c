#include "core/recipes/dynamo/manifest.h"

#include "core/support/text.h"

namespace sweepscope {
namespace {

/// Kubernetes replaces $(NAME) in a command, where the container has such a variable.
shell::Text withReferences(const shell::Text& word, const Scripts::Variables& variables)
{
    const std::string& text = word.str();
    shell::Text result;
    std::size_t done = 0;
    for (auto start = text.find("$("); start != std::string::npos; start = text.find("$(", start + 1)) {
        const std::size_t end = text.find_first_of(") \n", start);
        const auto found =
            end == std::string::npos ? variables.end() : variables.find(text.substr(start + 2, end - start - 2));
        if (found != variables.end() && text[end] == ')' && start >= done) {
            result.append(word.part(done, start - done));
            result.append(found->second);
            done = end + 1;
        }
    }
    result.append(word.part(done), word.offsetOf(0));
    return result;
}

} // namespace

std::vector<const yaml::Node*> Manifest::ofKind(std::string_view kind) const
{
    std::vector<const yaml::Node*> found;
    for (const yaml::NodePtr& resource : resources) {
        if ((*resource)["kind"].text == kind) {
            found.push_back(resource.get());
        }
    }
    return found;
}

Scripts::Variables configMapNamed(const std::string& name, const ManifestFolder& folder, Scripts& scripts)
{
    Scripts::Variables entries;
    for (const Manifest* manifest : name.empty() ? ManifestFolder() : folder) {
        for (const yaml::Node* map : manifest->ofKind("ConfigMap")) {
            if ((*map)["metadata"]["name"].text != name) {
                continue;
            }
            for (const yaml::Entry* entry : (*map)["data"].effectiveEntries()) {
                entries.try_emplace(entry->key, scripts.textOf(manifest->file, *entry->value));
            }
        }
    }
    return entries;
}

void addEnvironment(const ManifestFolder& folder, const yaml::Node& list, Scripts& scripts,
                    Scripts::Variables& variables)
{
    const TextFilePtr& file = folder.front()->file;
    for (const auto& item : list.items) {
        const yaml::Node& name = (*item)["name"];
        const yaml::Node& reference = (*item)["valueFrom"]["configMapKeyRef"];
        const Scripts::Variables map = configMapNamed(reference["name"].text, folder, scripts);
        if (const auto found = map.find(reference["key"].text); found != map.end()) {
            variables[name.text] = found->second;
        } else if (item->find("valueFrom")) {
            variables[name.text] = shell::Text::unknown(scripts.textOf(file, name).offsetOf(0));
        } else {
            variables[name.text] = withReferences(scripts.textOf(file, (*item)["value"]), variables);
        }
    }
}

Outcome<Launches> followContainer(const ManifestFolder& folder, const yaml::Node& container, Scripts::Start start,
                                  Scripts& scripts)
{
    for (const auto& source : container["envFrom"].items) {
        start.environment.merge(configMapNamed((*source)["configMapRef"]["name"].text, folder, scripts));
    }
    addEnvironment(folder, container["env"], scripts, start.environment);
    shell::Words command;
    for (const std::string_view key : {"command", "args"}) {
        for (const auto& word : container[key].items) {
            command.push_back({withReferences(scripts.textOf(folder.front()->file, *word), start.environment)});
        }
    }
    return scripts.follow(command, start);
}

} // namespace sweepscope
