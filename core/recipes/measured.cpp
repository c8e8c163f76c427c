#include "core/recipes/measured.h"

#include "core/support/text.h"

#include <algorithm>

namespace sweepscope {

std::span<const MeasuredInfo> allMeasured()
{
    using enum Measured;
    static const std::vector everyRole{EngineRole::Decode, EngineRole::Aggregated, EngineRole::Prefill};
    static const std::vector prefilling{EngineRole::Prefill, EngineRole::Aggregated};
    static const std::vector decoding{EngineRole::Decode, EngineRole::Aggregated};
    // clang-format off
    static const std::vector<MeasuredInfo> table{
        {Client, "Client", "The client", {}, {"benchmark.type"}},
        {ChatTemplate, "Chat template", "use_chat_template", {},
         {"benchmark.use-chat-template", "benchmark.dsv4", "benchmark.env.USE_CHAT_TEMPLATE"}},
        {CustomTokenizer, "Client tokenizer", "The client's custom_tokenizer", {}, {"benchmark.custom-tokenizer"}},
        {ClientTokenizerMode, "Client tokenizer mode", "The client's tokenizer_mode", {},
         {"benchmark.tokenizer-mode"}},
        {Dataset, "Dataset", "The dataset", {},
         {"benchmark.dataset-name", "benchmark.dataset-path", "benchmark.mooncake-workload", "benchmark.trace-file",
          "benchmark.env.WEKA_LOADER_OVERRIDE"}},
        {Isl, "Input length", "isl", {}, {"benchmark.isl", "benchmark.env.ISL"}},
        {Osl, "Output length", "osl", {}, {"benchmark.osl", "benchmark.env.OSL"}},
        {RangeRatio, "Range ratio", "random_range_ratio", {},
         {"benchmark.random-range-ratio", "benchmark.env.RANDOM_RANGE_RATIO"}},
        {RequestRate, "Request rate", "req_rate", {}, {"benchmark.req-rate"}},
        {PromptMultiplier, "Prompt multiplier", "num_prompts_mult", {}, {"benchmark.num-prompts-mult"}},
        {WarmupMultiplier, "Warm-up multiplier", "num_warmup_mult", {}, {"benchmark.num-warmup-mult"}},
        {Container, "Container", "The container", {}, {"model.container", "identity.container.image"}},
        {DynamoBuild, "Dynamo build", "The Dynamo build", {},
         {"dynamo.hash", "dynamo.wheel", "dynamo.version", "dynamo.top-of-tree", "dynamo.source.rev",
          "dynamo.source.wheel", "dynamo.source.pypi", "dynamo.source.top-of-tree",
          "dynamo.install", "identity.frameworks.dynamo"}},
        {EngineTokenizerMode, "Engine tokenizer mode", "The engine's tokenizer-mode", everyRole,
         {"tokenizer-mode", "custom-tokenizer"}},
        {KvCacheType, "KV-cache type", "The KV-cache type", everyRole, {"kv-cache-dtype", "kv-cache-config.dtype"}},
        {PrefixCaching, "Prefix caching", "Prefix caching", prefilling,
         {"disable-radix-cache", "no-enable-prefix-caching", "enable-prefix-caching",
          "kv-cache-config.enable-block-reuse", "env.SGLANG_RADIX_FORCE_MISS", "env.SGLANG_RADIX_DISABLE_REUSE"}},
        {NumaBinding, "NUMA binding", "numa-bind", everyRole, {"numa-bind", "numa-bind-nodes"}},
        {StreamInterval, "Stream interval", "The stream interval", decoding, {"stream-interval"}},
        {Speculation, "Speculation", "Speculation", decoding,
         {"speculative-config.method", "speculative-config.decoding-type", "speculative-algorithm", "method",
          "spec-method", "speculative-config.model", "spec-model"}},
        {DraftLength, "Draft length", "The draft length", decoding,
         {"speculative-config.num-speculative-tokens", "speculative-config.max-draft-len",
          "speculative-config.num-nextn-predict-layers", "speculative-dspark-block-size", "speculative-num-steps",
          "num-speculative-tokens", "spec-tokens"}},
        {Acceptance, "Simulated acceptance", "The simulated acceptance length", decoding,
         {"speculative-config.synthetic-acceptance-length", "env.SGLANG_SIMULATE_ACC_LEN",
          "env.TLLM_SPEC_DECODE_FORCE_NUM_ACCEPTED_TOKENS", "spec-decode-acceptance-length",
          "synthetic-acceptance-length", "env.TILERT_SIMULATE_ACC_LEN",
          "spec-decode-acceptance-rate", "speculative-config.synthetic-acceptance-rate",
          "speculative-config.synthetic-acceptance-rates"}},
        {RoutingSimulation, "Simulated routing", "Simulated routing", everyRole,
         {"env.VLLM_MOE_ROUTING_SIMULATION_STRATEGY"}},
        {ModelOverrides, "Model overrides", "The model's configuration", everyRole, {"hf-overrides"}},
        {RequestExtras, "Request parameters", "The body of each request", {},
         {"benchmark.extra-body", "benchmark.env.AIPERF_EXTRA_INPUTS"}},
        {ServerTemplate, "Server's chat template", "The server's chat template", everyRole,
         {"chat-template", "custom-jinja-template"}},
        {ServerTemplateOptions, "Server's template options", "The server's default-chat-template-kwargs", everyRole,
         {"default-chat-template-kwargs"}},
        {RelaxedAcceptance, "Relaxed acceptance", "The threshold for accepting a draft", decoding,
         {"speculative-accept-threshold-single", "speculative-accept-threshold-acc"}},
    };
    // clang-format on
    return table;
}

const MeasuredInfo& info(Measured setting)
{
    return allMeasured()[static_cast<std::size_t>(setting)];
}

bool bearsOn(Measured setting, std::string_view key)
{
    const std::string_view own = info(setting).roles.empty() ? key : key.substr(key.find('.') + 1);
    return std::ranges::any_of(info(setting).keys, [own](std::string_view each) {
        return own.starts_with(each) && (own.size() == each.size() || own[each.size()] == '.');
    });
}

bool isMeasuredKey(std::string_view key)
{
    return std::ranges::any_of(allMeasured(), [key](const MeasuredInfo& row) { return bearsOn(row.setting, key); });
}

bool mayShapeRequests(std::string_view key)
{
    // clang-format off
    static const std::vector<std::string_view> harmless{
        // The load
        "concurrencies", "conc", "conc-list", "num-prompts", "*warmup*", "num-dataset-entries", "*workers*",
        "record-processors", "*seed",
        // Where requests go, and how they are routed
        "*host", "*port", "*url", "*urls", "header", "h", "*-routing", "*-from-correlation-id", "*-placement",
        // Labels that the results carry
        "tp", "*-tp", "ep-size", "pp-size", "?cp-size", "dp-attention", "gpu-count", "is-*", "disagg", "framework",
        "precision", "model", "model-prefix", "*served-model-name", "spec-decoding", "kv-offload*", "total-cpu-dram-gb",
        "label", "metadata", "tag", "request-id-prefix",
        // What is written, shown or watched
        "*result*", "*artifact*", "*export*", "save-*", "output-file", "output-details", "*-dir", "*-workspace",
        "*percentile*", "goodput", "*metric*", "*telemetry", "*power*", "*monitor*", "*tqdm*", "ui", "ui-type", "v",
        "*verbose", "*log-level", "*-pid",
        // Getting it to run at all
        "hf-*", "huggingface-*", "*mmap*", "*timeout*", "*timeo", "*-threshold", "*trust-remote-code", "python*", "path",
        "ld-*",
    };
    // clang-format on
    if (!key.starts_with("benchmark.")) {
        return false;
    }
    key.remove_prefix(key.starts_with("benchmark.env.") ? key.find('.', key.find('.') + 1) + 1 : key.find('.') + 1);
    const std::string name = replaced(lowercase(key.substr(0, key.find('.'))), "_", "-");
    return !mayNameACredential(name) &&
           std::ranges::none_of(harmless, [&name](std::string_view glob) { return matchesGlob(name, glob); });
}

} // namespace sweepscope
