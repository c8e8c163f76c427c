#include "core/results/recorded.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/recipes/image_name.h"
#include "core/results/canonical_names.h"
#include "core/results/run_format.h"

namespace sweepscope {
namespace {

std::string firstOf(const Point& point, std::initializer_list<std::string_view> names)
{
    for (const std::string_view name : names) {
        if (const std::string_view value = point.setting(name); !value.empty()) {
            return std::string(value);
        }
    }
    return {};
}

/// "on" or "off", from flags that turn it on and flags that turn it off.
std::string switchOf(const Point& point, std::initializer_list<std::string_view> enabling,
                     std::initializer_list<std::string_view> disabling)
{
    if (const auto off = parseBool(firstOf(point, disabling))) {
        return *off ? "off" : "on";
    }
    if (const auto on = parseBool(firstOf(point, enabling))) {
        return *on ? "on" : "off";
    }
    return {};
}

/// Tables and InferenceX's rows do not say which client was used.
std::string toolOf(const Point& point)
{
    if (point.source.format == run_format::pointFormat) {
        return firstOf(point, {"client_tool"});
    }
    for (const std::string_view tool : {"vllm-bench", "sglang-bench", "aiperf", "genai-perf", "guidellm"}) {
        if (point.source.format.starts_with(tool)) {
            return std::string(tool);
        }
    }
    return {};
}

/// Then a flag that is not among its settings was not given.
bool showsClientCommand(const Point& point)
{
    const auto isFromIt = [](const auto* fact) {
        return fact != nullptr && fact->origin.detail.text().starts_with("the client's");
    };
    return isFromIt(point.labels.find(Label::Dataset)) || isFromIt(point.labels.find(Label::Checkpoint)) ||
           isFromIt(point.figures.find(Metric::Isl));
}

std::string endpointOf(const Point& point)
{
    const std::string endpoint = firstOf(point, {"endpoint_type", "backend"});
    if (endpoint.empty()) {
        return {};
    }
    return contains(endpoint, "chat") ? "chat" : "completions";
}

std::string clientTemplateOf(const Point& point)
{
    // vLLM's client applies the template to a file of the user's own unless it is told not to.
    if (point.label(Label::Dataset).text() == "custom" && toolOf(point) == "vllm-bench") {
        return point.setting("skip_chat_template") == "true" ? "off" : "on";
    }
    const std::string flag = switchOf(point, {"apply_chat_template", "use_chat_template"}, {});
    return flag.empty() && showsClientCommand(point) ? "off" : flag;
}

std::string ignoreEosOf(const Point& point)
{
    std::string flag = switchOf(point, {"ignore_eos"}, {"disable_ignore_eos"});
    if (!flag.empty() || !showsClientCommand(point)) {
        return flag;
    }
    // Whether vLLM's client sets it by itself depends on its version.
    return toolOf(point) == "sglang-bench" ? "on" : "";
}

std::string kvCacheTypeOf(const Point& point)
{
    const std::string type = lowercase(point.setting("kv_cache_dtype"));
    return type == "fp8_e4m3" ? "fp8" : type;
}

} // namespace

std::string_view subjectOf(Recorded setting)
{
    constexpr auto subjects = std::to_array<std::string_view>(
        {"The load generator", "Streaming", "ignore_eos", "The temperature", "The burstiness", "The chat template",
         "The endpoint", "The server's chat template", "The tokenizer", "The client's tokenizer mode",
         "The engine's tokenizer mode", "The dataset", "The range ratio", "The image", "The engine's version",
         "Prefix caching", "The KV-cache type", "The stream interval", "NUMA binding"});
    static_assert(subjects.size() == static_cast<std::size_t>(Recorded::NumaBinding) + 1);
    return subjects.at(static_cast<std::size_t>(setting));
}

std::string recordedValue(const Point& point, Recorded setting)
{
    switch (setting) {
    case Recorded::Tool:
        return toolOf(point);
    case Recorded::Streaming:
        return switchOf(point, {"streaming"}, {});
    case Recorded::IgnoreEos:
        return ignoreEosOf(point);
    case Recorded::Temperature:
        return firstOf(point, {"temperature"});
    case Recorded::Burstiness:
        return point.figures.has(Metric::RequestRate) ? firstOf(point, {"burstiness"}) : "";
    case Recorded::ChatTemplate:
        return endpointOf(point) == "chat" ? "on" : clientTemplateOf(point);
    case Recorded::Endpoint:
        // A client that applies the template itself sends what a chat endpoint would make.
        return clientTemplateOf(point) == "on" ? "" : endpointOf(point);
    case Recorded::ServerTemplate:
        return endpointOf(point) == "chat" ? std::string(fileNameOf(point.setting("chat_template"))) : "";
    case Recorded::Tokenizer:
        return point.setting("tokenizer_id").empty() ? "" : canonical::modelOfCheckpoint(point.setting("tokenizer_id"));
    case Recorded::ClientTokenizerMode:
        return firstOf(point, {"client_tokenizer_mode"});
    case Recorded::EngineTokenizerMode:
        return firstOf(point, {"tokenizer_mode"});
    case Recorded::Dataset:
        return point.label(Label::Dataset).text();
    case Recorded::RangeRatio:
        return firstOf(point, {"random_range_ratio"});
    case Recorded::Image:
        return point.labels.has(Label::Image) ? ImageName::parse(point.label(Label::Image).text()).text() : "";
    case Recorded::Version:
        return firstOf(point, {"version", "git_commit", "build_commit"});
    case Recorded::PrefixCaching:
        return switchOf(point, {"enable_prefix_caching"}, {"disable_radix_cache", "no_enable_prefix_caching"});
    case Recorded::KvCacheType:
        return kvCacheTypeOf(point);
    case Recorded::StreamInterval:
        return firstOf(point, {"stream_interval"});
    case Recorded::NumaBinding:
        return switchOf(point, {"numa_bind"}, {});
    }
    return {};
}

bool isClientSetting(std::string_view name)
{
    return isOneOf(name, {"backend", "endpoint_type", "streaming", "burstiness", "ignore_eos", "disable_ignore_eos",
                          "apply_chat_template", "use_chat_template", "skip_chat_template", "temperature",
                          "tokenizer_id", "client_tokenizer_mode", "random_range_ratio", "use_server_token_count",
                          "strategy", "client_tool", "dp_rank_roundrobin"});
}

} // namespace sweepscope
