#pragma once

#include "core/recipes/labels/claim.h"
#include "core/recipes/measured.h"
#include "core/recipes/written.h"

#include <set>

namespace sweepscope {

enum class Engine : std::uint8_t { Vllm, Sglang, Trtllm, Atom, Tokenspeed, Other };

/// As results are labelled: "trt". Empty for Other.
std::string_view frameworkOf(Engine engine);
/// Takes that, or "trtllm".
Engine engineNamed(std::string_view name);

/// The program that sends the requests, whose defaults apply.
enum class Client : std::uint8_t {
    Unknown,
    SaBench,
    /// InferenceX's run_benchmark_serving, and the two scripts that call it or its like for srt-slurm.
    Wrapper,
    SingleNodeScript,
    MultiNodeScript,
    /// InferenceX's replay of agentic traces.
    Replay,
    BenchmarkServing,
    VllmBench,
    SglangBench,
    Aiperf,
};

/// A measured setting as it takes effect.
struct Effective {
    /// In one spelling, so that equal settings have equal text.
    std::string value;
    /// What is written, or the default that applies.
    Location at;
};

/// One kind of worker as the recipe starts it. What cannot be known is left out.
struct Worker {
    EngineRole role = EngineRole::Aggregated;
    std::optional<Count> instances;
    /// For each instance.
    std::optional<Count> gpus;
    std::optional<Count> tp;
    std::optional<Count> dp;
    std::optional<Count> pp;
    std::optional<Count> ep;
    /// Context parallelism in decode and in prefill.
    std::optional<Count> dcp;
    std::optional<Count> pcp;
    /// Copies of the model within one instance. DP attention in SGLang divides the TP group instead.
    int replicas = 1;
    /// The GPUs that the parallel sizes of one instance come to.
    std::optional<Count> ranks;
    /// 0 or 1
    std::optional<Count> dpAttention;
    std::optional<Count> contextLimit;
    /// The engine overrides `ep` with `tp`, so a label may give either.
    bool epFollowsTp = false;
    /// These must be the same for all the workers of a deployment.
    std::optional<Effective> kvCacheType;
    std::optional<Effective> container;
    std::optional<Effective> checkpoint;
};

/// One srt-slurm recipe or variant, one point of a shell script, one arm of a serving file, or a test or deployment
/// of a manifest, as it would run.
struct Recipe {
    enum class Kind : std::uint8_t { SrtSlurm, Script, Serving, Manifest };

    Kind kind = Kind::SrtSlurm;
    TextFilePtr file;
    std::string variant;
    Engine engine = Engine::Other;
    Client client = Client::Unknown;
    /// Recipes of a block are compared only with those that have the same here.
    std::string curve;
    Written written;
    /// What the client takes for a variable or flag that is not set, by its name.
    std::shared_ptr<const std::map<std::string, std::string>> clientDefaults;
    /// The other scripts that it runs through.
    std::vector<TextFilePtr> scripts;
    /// The commands that alter the installed engine.
    std::vector<Location> patches;
    /// What its own name says, besides the labels of its arm.
    std::vector<Claim> claims;

    std::map<Measured, Effective> settings;
    std::vector<Worker> workers;
    /// The concurrencies that it is measured at.
    std::vector<int> concurrencies;
    /// Where it decides those itself, whatever its arm says.
    std::optional<Location> ownConcurrencies;
    /// For a script, the concurrency that it was started with.
    std::optional<int> askedConcurrency;
    /// How many requests a point sends, where that is the same at all its concurrencies.
    std::optional<Count> prompts;

    /// The file's name, with the variant if there is one.
    std::string name() const;
    /// Null where the setting is not recorded or not resolved: unknown is neither equal nor different.
    const Effective* known(Measured setting) const;
    std::optional<Count> count(Measured setting) const;
    bool speculates() const;
    /// Its requests share prefixes, as the turns of a session do.
    bool replaysTraces() const;
    /// Its requests are messages, which the server puts through its chat template.
    bool sendsChats() const;
    /// Empty where it is not written, or not resolved.
    std::string textOf(std::string_view key) const;
    const Worker* worker(EngineRole role) const;
};

using RecipeList = std::vector<const Recipe*>;

/// "1, 4, 8", or "1-64" for many.
std::string describeConcurrencies(const std::set<int>& concurrencies);
/// "a.yaml, b.yaml (concurrency 1-64)"
std::string describe(const RecipeList& recipes);

} // namespace sweepscope
