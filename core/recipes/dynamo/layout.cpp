#include "core/recipes/layout.h"
#include "core/recipes/commands/command_flags.h"
#include "core/recipes/curve_sorting.h"
#include "core/recipes/dynamo/deployment.h"
#include "core/recipes/file_kinds.h"
#include "core/recipes/labels/misfit.h"
#include "core/recipes/labels/name_claims.h"
#include "core/recipes/measure.h"
#include "core/recipes/repeated_keys.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "core/support/yaml/parser.h"

#include <fmt/format.h>

#include <algorithm>

// Dynamo's recipes: a DynamoGraphDeployment, and the Job that benchmarks it.

namespace sweepscope {
namespace {

using yaml::Node;

bool isManifest(const Outline& file)
{
    const auto has = [&file](std::string_view kind) {
        return std::ranges::any_of(split(file.text, "\n"), [kind](std::string_view line) {
            const auto words = line.starts_with("kind:") ? split(line, ": \t\r\"'") : std::vector<std::string_view>();
            return words.size() > 1 && words[1] == kind;
        });
    };
    return file.top.contains("apiVersion") &&
           (has("DynamoGraphDeployment") || ((has("Job") || has("Pod")) && callsAClient(file.text)));
}

/// The deployment whose frontend a call sends its requests to.
std::optional<Claim> targetOf(const Launches::Call& call)
{
    constexpr std::string_view ending = "-frontend";
    const auto url = call.written.find("benchmark.url");
    if (!url) {
        return std::nullopt;
    }
    for (const std::string_view part : split(url->value, "/:.")) {
        if (part.ends_with(ending) && !contains(part, "…")) {
            return Claim{Subject::Deployment, std::string(part.substr(0, part.size() - ending.size())), *url};
        }
    }
    return std::nullopt;
}

/// A Job or Pod that runs a client.
struct BenchmarkJob {
    const Manifest* manifest = nullptr;
    std::vector<Launches::Call> calls;
    /// What its variables say: the lengths, and the GPUs that it divides by.
    std::vector<Claim> claims;
    bool hasDeployment = false;

    bool targets(const std::string& name) const
    {
        return std::ranges::any_of(calls, [&name](const Launches::Call& call) {
            const auto target = targetOf(call);
            return target && target->value == name;
        });
    }
};

class DynamoReader {
public:
    explicit DynamoReader(const Resolving& tree) : m_tree(tree) {}

    void read(const std::vector<std::string>& paths)
    {
        for (const std::string& path : paths) {
            parse(path);
        }
        for (const Manifest& manifest : m_manifests) {
            addJobs(manifest);
        }
        for (const Manifest& manifest : m_manifests) {
            for (const Node* deployment : manifest.ofKind("DynamoGraphDeployment")) {
                addDeployment(manifest, *deployment);
            }
        }
        for (const BenchmarkJob& job : m_jobs) {
            if (!job.hasDeployment) {
                Recipe alone;
                alone.kind = Recipe::Kind::Manifest;
                alone.file = job.manifest->file;
                addSweep(Location::named(alone.file, {}, "name", alone.file->path()), armFor(alone), {&job});
            }
        }
    }

private:
    void parse(const std::string& path)
    {
        const TextFilePtr file = m_tree.documents.text(path);
        auto resources = yaml::parseAll(file ? file->text() : "", m_tree.source.tree->displayPath(path));
        if (!resources) {
            m_tree.result.problems.push_back(resources.error());
        } else if (file) {
            m_manifests.push_back({file, std::move(*resources)});
        }
    }

    ManifestFolder folderAround(const Manifest& manifest) const
    {
        ManifestFolder folder{&manifest};
        for (const Manifest& other : m_manifests) {
            if (folderOf(other.file->path()) == folderOf(manifest.file->path())) {
                addOnce(folder, &other);
            }
        }
        return folder;
    }

    void addJobs(const Manifest& manifest)
    {
        const std::size_t before = m_jobs.size();
        for (const yaml::NodePtr& resource : manifest.resources) {
            const Node& spec = (*resource)["spec"];
            for (const auto& container :
                 (spec.find("template") ? spec["template"]["spec"] : spec)["containers"].items) {
                auto launches =
                    followContainer(folderAround(manifest), *container, {}, m_tree.scripts).value_or(Launches());
                std::erase_if(launches.calls, [](const Launches::Call& call) { return call.isWarmUp; });
                BenchmarkJob job{&manifest, std::move(launches.calls), {}};
                for (const auto& variable : (*container)["env"].items) {
                    static const std::map<std::string, Subject> labels{
                        {"DEPLOYMENT_GPU_COUNT", Subject::Gpus}, {"ISL", Subject::Isl}, {"OSL", Subject::Osl}};
                    if (const auto label = labels.find((*variable)["name"].text); label != labels.end()) {
                        addClaim(job.claims, label->second, locate(manifest.file, *variable, "value"));
                    }
                }
                if (!job.calls.empty()) {
                    m_jobs.push_back(std::move(job));
                }
            }
        }
        if (m_jobs.size() == before && manifest.ofKind("DynamoGraphDeployment").empty()) {
            m_tree.passOver(manifest.file->path(), "its job starts no client that can be followed");
        }
    }

    void addDeployment(const Manifest& manifest, const Node& deployment)
    {
        const ManifestFolder folder = folderAround(manifest);
        std::size_t deployments = 0;
        for (const Manifest* other : folder) {
            deployments += other->ofKind("DynamoGraphDeployment").size();
        }
        const Location name =
            locate(manifest.file, deployment["metadata"], "name")
                .value_or(Location::named(manifest.file, deployment.position, "name", manifest.file->path()));
        std::vector<const BenchmarkJob*> jobs;
        // A job beside the only deployment of its folder is that one's. A shared job lies above those that it serves.
        for (BenchmarkJob& job : m_jobs) {
            const bool isShared = !hasDeploymentBeside(job) &&
                                  manifest.file->path().starts_with(folderOf(folderOf(job.manifest->file->path())));
            if (isAmong(job.manifest, folder) ? deployments == 1 || job.targets(name.value)
                                              : isShared && job.targets(name.value)) {
                job.hasDeployment = true;
                jobs.push_back(&job);
            }
        }
        Arm deployed = readDeployment(deployment, folder, m_tree.scripts);
        addClaim(deployed.given, Subject::Deployment, name);
        addSweep(name, deployed, jobs);
        collectRepeatedKeys(manifest.file, deployment, m_tree.result.sweeps.back().repeatedKeys);
    }

    bool hasDeploymentBeside(const BenchmarkJob& job) const
    {
        return std::ranges::any_of(folderAround(*job.manifest), [](const Manifest* other) {
            return !other->ofKind("DynamoGraphDeployment").empty();
        });
    }

    static Arm withClient(Arm arm, const BenchmarkJob& job, const Launches::Call& call)
    {
        Recipe& recipe = arm.recipes.front();
        recipe.client = call.client;
        recipe.written.add(call.written);
        recipe.scripts = {job.manifest->file};
        if (const auto target = targetOf(call)) {
            arm.claims.push_back(*target);
        }
        measure(recipe, std::nullopt);
        addClaim(arm.claims, Subject::RequestedModel, call.written.find("benchmark.model"));
        return arm;
    }

    void addSweep(const Location& name, const Arm& deployed, const std::vector<const BenchmarkJob*>& jobs)
    {
        std::vector<Arm> arms;
        for (const BenchmarkJob* job : jobs) {
            for (const Launches::Call& call : job->calls) {
                arms.push_back(withClient(deployed, *job, call));
            }
            shareClaims(job->claims, std::span(arms).last(job->calls.size()));
        }
        if (arms.empty()) {
            measure(arms.emplace_back(deployed).recipes.front(), std::nullopt);
        }
        for (Arm& arm : arms) {
            arm.at = arm.reference = name;
            arm.identity = std::to_string(&arm - arms.data());
            arm.concurrencies = arm.recipes.front().concurrencies;
        }
        shareClaims(claimsOfPath(name.file), arms);
        shareClaims(name.value == name.file->path() ? std::vector<Claim>() : claimsOfName(name.value, name), arms);
        Workloads workloads;
        for (Arm& arm : arms) {
            workloads.add({}, std::move(arm));
        }
        Sweep& sweep = m_tree.result.sweeps.emplace_back();
        sweep.name = name.value;
        sweep.at = name;
        sweep.origin = name.file->path();
        sweep.blocks = workloads.curves();
    }

    const Resolving& m_tree;
    std::vector<Manifest> m_manifests;
    std::vector<BenchmarkJob> m_jobs;
};

void readManifests(const std::vector<std::string>& paths, const Resolving& tree)
{
    const std::string& named = tree.source.file;
    std::vector<std::string> all = paths;
    for (const std::string& path : named.empty() ? std::span<const std::string>() : tree.documents.startingWith("")) {
        if (isYamlName(path) && folderOf(path) == folderOf(named) &&
            isManifest(Outline(path, tree.source.tree->read(path).value_or("")))) {
            addOnce(all, path);
        }
    }
    DynamoReader(tree).read(all);
    if (!named.empty()) {
        std::erase_if(tree.result.sweeps, [&named](const Sweep& sweep) { return !sweep.uses(named); });
    }
}

} // namespace

extern const RecipeLayout dynamoLayout{
    .role = RecipeLayout::Role::Whole, .recognises = isManifest, .read = readManifests, .readsSiblings = true};

} // namespace sweepscope
