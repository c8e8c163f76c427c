#include "core/recipes/dynamo/deployment.h"

#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

using yaml::Node;

/// A service of v1alpha1, or a component of v1beta1.
struct Component {
    const Node& written;

    bool isBeta() const { return written.find("podTemplate") != nullptr; }
    const Node& pod() const { return isBeta() ? written["podTemplate"]["spec"] : written["extraPodSpec"]; }

    const Node& container() const
    {
        const auto& all = pod()["containers"].items;
        const auto main = std::ranges::find_if(all, [](const auto& each) { return (*each)["name"].text == "main"; });
        if (main != all.end()) {
            return **main;
        }
        return isBeta() && !all.empty() ? *all.front() : pod()["mainContainer"];
    }

    const std::string& type() const
    {
        const std::string_view general = isBeta() ? "type" : "componentType";
        return written[written.find("subComponentType") ? "subComponentType" : general].text;
    }
};

class DeploymentReader {
public:
    DeploymentReader(const Node& deployment, const ManifestFolder& folder, Scripts& scripts)
        : m_spec(deployment["spec"]), m_file(folder.front()->file), m_folder(folder), m_scripts(scripts)
    {
        m_recipe.kind = Recipe::Kind::Manifest;
        m_recipe.file = m_file;
    }

    Arm read()
    {
        std::vector<Started> started;
        for (const yaml::Entry* service : m_spec["services"].effectiveEntries()) {
            start({*service->value}, service->key, started);
        }
        for (const auto& component : m_spec["components"].items) {
            start({*component}, (*component)["name"].text, started);
        }
        const bool hasPrefill = std::ranges::count(started, EngineRole::Prefill, &Started::role) > 0;
        for (const Started& each : started) {
            const EngineRole other = hasPrefill ? EngineRole::Decode : EngineRole::Aggregated;
            addWorker(each, each.role == EngineRole::Prefill ? each.role : other);
        }
        // Without all its workers, its GPUs cannot be counted.
        for (const char* role : {"prefill", "decode", "agg"}) {
            if (!m_omissions.empty()) {
                m_recipe.written.values.erase(fmt::format("resources.{}-workers", role));
            }
        }
        Arm arm = armFor(std::move(m_recipe));
        arm.claims = std::move(m_claims);
        arm.omissions = std::move(m_omissions);
        return arm;
    }

private:
    struct Started {
        Component component;
        std::string name;
        EngineRole role;
        Recipe server;
    };

    /// By their file names: two that are mounted by one pod rarely share one.
    Scripts::Variables mountedFiles(const Component& component) const
    {
        Scripts::Variables files;
        for (const auto& volume : component.pod()["volumes"].items) {
            files.merge(configMapNamed((*volume)["configMap"]["name"].text, m_folder, m_scripts));
        }
        return files;
    }

    void start(const Component& component, const std::string& name, std::vector<Started>& started)
    {
        if (isOneOf(component.type(), {"frontend", "planner", "epp"}) || component.written["replicas"].count() == 0) {
            return;
        }
        Scripts::Start start{{}, nullptr, mountedFiles(component)};
        for (const Node* list : {&m_spec["envs"], &m_spec["env"], &component.written["envs"]}) {
            addEnvironment(m_folder, *list, m_scripts, start.environment);
        }
        auto launches = followContainer(m_folder, component.container(), std::move(start), m_scripts);
        if (launches && launches->servers.empty() && !gpusOf(component)) {
            return;
        }
        if (!launches || launches->servers.empty()) {
            m_omissions.push_back({name, launches ? "a service starts no engine that is known" : launches.error()});
            return;
        }
        const EngineRole role = component.type() == "prefill" ? EngineRole::Prefill : launches->servers.front().role();
        started.push_back({component, name, role, launches->recipeOf(m_file, launches->servers, std::nullopt)});
    }

    std::optional<Count> gpusOf(const Component& component) const
    {
        const Node& resources = (component.isBeta() ? component.container() : component.written)["resources"];
        const Node& amounts = resources[resources.find("limits") ? "limits" : "requests"];
        auto gpus = countAt(locate(m_file, amounts, amounts.find("gpu") ? "gpu" : "nvidia.com/gpu"));
        if (gpus) {
            constexpr int largest = 1 << 15;
            gpus->value = std::min(gpus->value, largest) *
                          std::min(component.written["multinode"]["nodeCount"].count().value_or(1), largest);
            gpus->at.value = std::to_string(gpus->value);
        }
        return gpus;
    }

    void addHardware(const Component& component)
    {
        constexpr std::string_view product = "nvidia.com/gpu.product";
        std::optional<Location> at = locate(m_file, component.pod()["nodeSelector"], product);
        const Node& required =
            component.pod()["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"];
        for (const auto& term : required["nodeSelectorTerms"].items) {
            for (const auto& test : (*term)["matchExpressions"].items) {
                if ((*test)["key"].text == product && (*test)["operator"].text == "In") {
                    at = locate(m_file, *test, "values");
                }
            }
        }
        if (at) {
            m_recipe.written.values.try_emplace("resources.gpu-type", *at);
        }
    }

    void addWorker(const Started& started, EngineRole role)
    {
        Written& written = m_recipe.written;
        if (written.sections.contains(name(role))) {
            m_omissions.push_back({started.name, "a second service of one role is not compared"});
            return;
        }
        m_recipe.engine = started.server.engine;
        written.add(started.server.written.inRole(role));
        const Component& component = started.component;
        const std::string_view brief = role == EngineRole::Aggregated ? "agg" : name(role);
        written.values.emplace(fmt::format("resources.{}-workers", brief),
                               locate(m_file, component.written, "replicas")
                                   .value_or(written.sections.at(std::string(name(role))).defaulting("replicas", "1")));
        if (const auto gpus = gpusOf(component)) {
            written.values.emplace(fmt::format("resources.gpus-per-{}", brief), gpus->at);
            m_claims.push_back({Subject::WorkerRanks, gpus->at.value, gpus->at, Severity::Error, role});
        }
        if (const auto image = locate(m_file, component.container(), "image")) {
            written.values.emplace("model.container", *image);
            written.values.emplace(keyOf(role, "container"), *image);
        }

        addHardware(component);
    }

    const Node& m_spec;
    const TextFilePtr& m_file;
    const ManifestFolder& m_folder;
    Scripts& m_scripts;
    Recipe m_recipe;
    std::vector<Claim> m_claims;
    std::vector<Omission> m_omissions;
};

} // namespace

Arm readDeployment(const Node& deployment, const ManifestFolder& folder, Scripts& scripts)
{
    return DeploymentReader(deployment, folder, scripts).read();
}

} // namespace sweepscope
