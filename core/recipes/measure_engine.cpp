#include "core/recipes/measure.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <functional>

namespace sweepscope {
namespace {

using Basis = Location::Basis;

class EngineReader {
public:
    explicit EngineReader(Recipe& recipe) : m_recipe(recipe), m_written(recipe.written) {}

    void read()
    {
        // Many recipes name a tokenizer mode for one role only, and still agree with those that name it for both.
        keepUnusual(Measured::EngineTokenizerMode, "auto",
                    [this](EngineRole role) { return plain(Measured::EngineTokenizerMode, role, "auto"); });
        keepUnusual(Measured::NumaBinding, "false",
                    [this](EngineRole role) { return toggle(role, "numa-bind", "false"); });
        for (Worker& worker : m_recipe.workers) {
            worker.kvCacheType = kvCacheType(worker.role);
        }
        keepUnusual(Measured::KvCacheType, "auto", [this](EngineRole role) {
            const Worker* worker = m_recipe.worker(role);
            return worker ? worker->kvCacheType : std::nullopt;
        });
        keepUnusual(Measured::PrefixCaching, "on", [this](EngineRole role) { return prefixCaching(role); });
        keepUnusual(Measured::StreamInterval, "1",
                    [this](EngineRole role) { return plain(Measured::StreamInterval, role, "1"); });
        keepUnusual(Measured::Speculation, "none", [this](EngineRole role) { return speculation(role); });
        for (const Measured setting : {Measured::RoutingSimulation, Measured::ModelOverrides}) {
            keepUnusual(setting, "none", [this, setting](EngineRole role) { return plain(setting, role, "none"); });
        }
        keepUnusual(Measured::ServerTemplate, "unset", [this](EngineRole role) { return serverTemplate(role); });
        keepUnusual(Measured::ServerTemplateOptions, "unset", [this](EngineRole role) {
            Reading options = plain(Measured::ServerTemplateOptions, role, "unset");
            return options ? Reading({plainParameters(options->value), options->at}) : options;
        });
        if (m_recipe.speculates()) {
            keepUnusual(Measured::RelaxedAcceptance, "1",
                        [this](EngineRole role) { return plain(Measured::RelaxedAcceptance, role, "1"); });
            keepUnusual(Measured::DraftLength, "", [this](EngineRole role) { return draftLength(role); });
            keepUnusual(Measured::Acceptance, "none", [this](EngineRole role) { return acceptance(role); });
        }
    }

private:
    using Reading = std::optional<Effective>;

    /// The reading of the first role that departs from `usual`, if any does.
    void keepUnusual(Measured setting, std::string_view usual, const std::function<Reading(EngineRole)>& readRole)
    {
        Reading kept;
        for (const EngineRole role : info(setting).roles) {
            Reading reading = readRole(role);
            if (reading && (!kept || (kept->value == usual && (reading->value != usual ||
                                                               (kept->at.isDefault() && !reading->at.isDefault()))))) {
                kept = std::move(reading);
            }
        }
        if (kept) {
            m_recipe.settings[setting] = std::move(*kept);
        }
    }

    Reading plain(Measured setting, EngineRole role, std::string_view fallback) const
    {
        std::vector<std::string> keys;
        for (const std::string_view key : info(setting).keys) {
            keys.push_back(keyOf(role, key));
        }
        const auto at = firstWritten(m_written, keys, fallback);
        return at ? Reading({plainValue(at->value), *at}) : std::nullopt;
    }

    Reading toggle(EngineRole role, std::string_view key, std::string_view fallback) const
    {
        auto at = m_written.effective(keyOf(role, key), fallback);
        if (!at) {
            return std::nullopt;
        }
        if (at->basis != Basis::Unresolved) {
            at->value = isOn(at->value) ? "true" : "false";
        }
        return Effective{at->value, *at};
    }

    /// Known by its file's name, wherever that is mounted.
    Reading serverTemplate(EngineRole role) const
    {
        Reading file = plain(Measured::ServerTemplate, role, "unset");
        if (file) {
            file->value = std::string(fileNameOf(file->value));
            file->at.basis =
                contains(file->at.value, "/") && !contains(file->value, "…") ? Basis::Written : file->at.basis;
        }
        return file;
    }

    Reading kvCacheType(EngineRole role) const
    {
        Reading type = plain(Measured::KvCacheType, role, "auto");
        if (type) {
            type->value = replaced(replaced(lowercase(type->value), "fp8_e4m3", "fp8"), "bfloat16", "bf16");
        }
        return type;
    }

    /// On, unless one of the engine's switches turns it off. SGLang's variables keep the cache and its upkeep, but make
    /// every lookup miss.
    Reading prefixCaching(EngineRole role) const
    {
        static const std::map<Engine, std::vector<std::string_view>> switches{
            {Engine::Vllm, {"no-enable-prefix-caching", "enable-prefix-caching"}},
            {Engine::Atom, {"no-enable-prefix-caching", "enable-prefix-caching"}},
            {Engine::Sglang, {"disable-radix-cache", "env.SGLANG_RADIX_FORCE_MISS", "env.SGLANG_RADIX_DISABLE_REUSE"}},
            {Engine::Trtllm, {"kv-cache-config.enable-block-reuse"}},
            {Engine::Tokenspeed, {"no-enable-prefix-caching", "enable-prefix-caching"}},
            {Engine::Other, {}}};
        Reading result;
        for (const std::string_view key : switches.at(m_recipe.engine)) {
            const bool enables = key.starts_with("enable") || contains(key, ".enable");
            const Reading reading = toggle(role, key, enables ? "true" : "false");
            if (!reading) {
                return std::nullopt;
            }
            if (reading->at.basis == Basis::Written && isOn(reading->value) != enables) {
                return Effective{key.starts_with("env.") ? "on (made to miss)" : "off", reading->at};
            }
            if (!result || reading->at.basis == Basis::Unresolved ||
                (result->at.isDefault() && !reading->at.isDefault())) {
                result = {"on", reading->at};
            }
        }
        // ATOM's default has changed between releases.
        return m_recipe.engine == Engine::Atom && result && result->at.isDefault() ? std::nullopt : result;
    }

    Reading speculation(EngineRole role) const
    {
        Reading method = plain(Measured::Speculation, role, "none");
        if (method && method->at.basis != Basis::Written) {
            // vLLM infers the method where only a draft length is given.
            for (const std::string_view key : {"speculative-config.num-speculative-tokens", "speculative-model"}) {
                if (const auto draft = m_written.find(keyOf(role, key))) {
                    method = {"draft model", *draft};
                }
            }
        }
        if (method) {
            method->value = lowercase(method->value);
        }
        return method;
    }

    Reading draftLength(EngineRole role) const
    {
        // DFlash counts the current token in its block.
        if (const auto block = countAt(m_written.find(keyOf(role, "speculative-num-draft-tokens")));
            block && m_recipe.known(Measured::Speculation)->value == "dflash") {
            return Effective{std::to_string(block->value - 1), block->at};
        }
        const Reading length = plain(Measured::DraftLength, role, "");
        return length && !length->at.isDefault() ? length : std::nullopt;
    }

    Reading acceptance(EngineRole role) const
    {
        Reading length = plain(Measured::Acceptance, role, "none");
        if (!length || length->at.basis != Basis::Written) {
            return length;
        }
        const std::string key = canonicalKey(length->at.setting);
        const auto number = parseNumber(length->value);
        const auto method = m_written.effective(keyOf(role, "speculative-config.rejection-sample-method"), "standard");
        if (contains(key, "synthetic") && method && method->value != "synthetic") {
            return Effective{"none", *method};
        }
        if (!number || contains(key, "-rate")) {
            length->at.basis = Basis::Unresolved;
        } else if (key.starts_with("TLLM")) {
            // TensorRT-LLM counts the accepted drafts without the token that verifying them yields.
            length->value = plainValue(fmt::format("{:.6f}", *number + 1));
        }
        return length;
    }

    Recipe& m_recipe;
    const Written& m_written;
};

} // namespace

void measureEngine(Recipe& recipe)
{
    EngineReader(recipe).read();
}

} // namespace sweepscope
