#include "core/recipes/labels/facts.h"

#include "core/recipes/labels/model_names.h"
#include "core/recipes/labels/name_claims.h"
#include "core/recipes/measure.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>

namespace sweepscope {
namespace {

/// Whether this flag of an engine moves its KV cache off the GPU. Others that speak of offloading move weights.
bool offloadsCache(std::string_view flag, const std::string& value)
{
    if (isOneOf(flag, {"enable-hierarchical-cache", "enable-lmcache", "kv-offloading-size", "kv-offloading-backend",
                       "kv-cache-config.host-cache-size"})) {
        return isOn(value);
    }
    const std::string lower = lowercase(value);
    return contains(flag, "connector") &&
           std::ranges::any_of(std::array{"offload", "lmcache", "mooncakestore", "kvbm", "dynamoconnector", "flexkv"},
                               [&lower](std::string_view word) { return contains(lower, word); });
}

class FactFinder {
public:
    FactFinder(const Claim& label, const Recipe& recipe) : m_label(label), m_recipe(recipe) {}

    std::vector<Claim> find()
    {
        switch (m_label.subject) {
        case Subject::Speculation:
            // A point that stops drafting may keep its label, if it says so.
            if (m_recipe.textOf("benchmark.env.SPEC_DECODING") != m_label.value) {
                addSetting(Measured::Speculation);
            }
            break;
        case Subject::DraftLength:
            addSetting(Measured::DraftLength);
            break;
        case Subject::RequestedModel:
            // Adapters answer to names of their own.
            if (!hasFlag("enable-lora") && !hasFlag("lora-paths")) {
                addFlag("served-model-name");
                addCheckpoints();
            }
            break;
        case Subject::Checkpoint:
            addRandomWeights();
            addCheckpoints();
            break;
        case Subject::ModelPrefix:
        case Subject::ModelSize:
            addCheckpoints();
            break;
        case Subject::Deployment:
            break;
        case Subject::Precision:
            addCheckpoints();
            // The flag cannot widen a 4-bit checkpoint; there it names the format of some layers, or is ignored.
            if (!precisionIn(m_label.value).ends_with('4')) {
                addFlag("quantization");
            }
            addKey("model.precision", Severity::Warning);
            break;
        case Subject::Hardware:
            addKey("resources.gpu-type", Severity::Warning);
            break;
        case Subject::Engine:
            addEngine();
            break;
        case Subject::Dataset:
            addSetting(Measured::Dataset);
            break;
        case Subject::Offloading:
            addOffloading();
            break;
        case Subject::DecodeContext:
            addOfWorkers(&Worker::dcp);
            break;
        case Subject::PrefillContext:
            addOfWorkers(&Worker::pcp);
            break;
        case Subject::Gpus:
            addAllGpus();
            break;
        case Subject::WorkerGpus:
            addOfWorkers(&Worker::gpus);
            addOfWorkers(&Worker::ranks);
            break;
        case Subject::WorkerRanks:
            addOfWorkers(&Worker::ranks);
            break;
        case Subject::Topology:
            addOfWorkers(&Worker::tp);
            addOfWorkers(&Worker::ranks);
            break;
        case Subject::Isl:
            addSetting(Measured::Isl);
            break;
        case Subject::Osl:
            addSetting(Measured::Osl);
            break;
        case Subject::RangeRatio:
            addSetting(Measured::RangeRatio);
            break;
        case Subject::Concurrency:
            addConcurrencies();
            break;
        }
        return std::move(m_facts);
    }

private:
    void add(std::string value, const Location& at) { m_facts.push_back({m_label.subject, std::move(value), at}); }

    void addSetting(Measured setting)
    {
        if (const Effective* effective = m_recipe.known(setting)) {
            add(effective->value, effective->at);
        }
    }

    void addKey(std::string_view key, Severity weight = Severity::Error)
    {
        addClaim(m_facts, m_label.subject, m_recipe.written.find(key), weight);
    }

    void addFlag(std::string_view flag)
    {
        for (const Worker& worker : m_recipe.workers) {
            addKey(keyOf(worker.role, flag));
        }
    }

    bool hasFlag(std::string_view flag) const
    {
        return std::ranges::any_of(m_recipe.workers, [&](const Worker& worker) {
            return m_recipe.written.values.contains(keyOf(worker.role, flag));
        });
    }

    void addRandomWeights()
    {
        for (const Worker& worker : m_recipe.workers) {
            if (const auto format = m_recipe.written.find(keyOf(worker.role, "load-format"));
                format && format->value == "dummy") {
                add(std::string(randomWeights), *format);
            }
        }
    }

    void addConcurrencies()
    {
        if (const auto& at = m_recipe.ownConcurrencies) {
            for (const int concurrency : m_recipe.concurrencies) {
                add(std::to_string(concurrency), *at);
            }
        }
    }

    void addOfWorkers(std::optional<Count> Worker::* member)
    {
        for (const Worker& worker : m_recipe.workers) {
            if (const auto& count = worker.*member; count && m_label.role.value_or(worker.role) == worker.role) {
                add(std::to_string(count->value), count->at);
            }
        }
    }

    /// srt-slurm starts model.path, whatever the engine's flags say.
    void addCheckpoints()
    {
        if (m_recipe.kind == Recipe::Kind::SrtSlurm) {
            addKey("model.path",
                   m_recipe.textOf("model.path").starts_with("hf:") ? Severity::Error : Severity::Warning);
            addKey("identity.model.repo", Severity::Warning);
        } else {
            addFlag("model");
            addFlag("model-path");
        }
    }

    void addEngine()
    {
        if (!m_recipe.workers.empty()) {
            add(std::string(frameworkOf(m_recipe.engine)),
                m_recipe.written.sections.find(name(m_recipe.workers.front().role))->second);
        }
    }

    void addOffloading()
    {
        const Written& written = m_recipe.written;
        // TokenSpeed offloads unless it is told not to, and srt-slurm may give vLLM a connector of its own.
        const bool isGivenConnectors = m_recipe.engine == Engine::Vllm && m_recipe.kind == Recipe::Kind::SrtSlurm;
        bool isKnown = m_recipe.engine != Engine::Other && m_recipe.engine != Engine::Tokenspeed &&
                       !isGivenConnectors && std::ranges::none_of(m_recipe.workers, [&](const Worker& worker) {
                           return written.gaps.contains(name(worker.role));
                       });
        for (const auto& [key, at] : written.values) {
            const std::string_view flag = std::string_view(key).substr(key.find('.') + 1);
            const bool isUnresolved = at.basis == Location::Basis::Unresolved;
            if (offloadsCache(flag, at.value) && !isUnresolved) {
                add("on", at);
                return;
            }
            isKnown = isKnown && !(isUnresolved && (offloadsCache(flag, at.value) || flag.starts_with("kv-transfer")));
        }
        if (isKnown && !m_recipe.workers.empty()) {
            add("off", written.sections.find(name(m_recipe.workers.front().role))->second);
        }
    }

    void addAllGpus()
    {
        long total = 0;
        std::optional<Location> at;
        for (const Worker& worker : m_recipe.workers) {
            const std::optional<Count>& each = worker.gpus ? worker.gpus : worker.ranks;
            if (!worker.instances || !each) {
                return;
            }
            total += static_cast<long>(worker.instances->value) * each->value;
            at = each->at;
        }
        if (at && total > 0) {
            add(std::to_string(total), *at);
        }
    }

    const Claim& m_label;
    const Recipe& m_recipe;
    std::vector<Claim> m_facts;
};

} // namespace

std::vector<Claim> factsOn(const Claim& label, const Recipe& recipe)
{
    return FactFinder(label, recipe).find();
}

} // namespace sweepscope
