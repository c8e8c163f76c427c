#include "core/bench/loadgen/server_facts.h"

#include "core/model/point.h"
#include "core/support/json/parser.h"
#include "core/support/text.h"

namespace sweepscope {
namespace {

constexpr Seconds patience{10};

/// Empty unless the server answers with 200.
std::string bodyAt(const Endpoint& endpoint, std::string_view path, const Progress& progress)
{
    auto reply = exchange(endpoint, path, {}, patience, progress);
    return reply && reply->status == 200 ? std::move(reply->body) : "";
}

std::string versionOf(const Endpoint& endpoint, std::string_view framework, const Progress& progress)
{
    const bool isLlama = framework == llamaFramework;
    const std::string_view usual = framework == "sglang" ? "/server_info" : "/version";
    std::string body = bodyAt(endpoint, isLlama ? "/props" : usual, progress);
    if (body.empty() && framework == "sglang") {
        body = bodyAt(endpoint, "/get_server_info", progress); // Its only name in older versions.
    }
    json::Parser parser;
    const auto reply = parser.parse(body);
    return reply ? shortened((*reply)[isLlama ? "build_info" : "version"].text, 100) : "";
}

} // namespace

Outcome<Health> healthOf(const Endpoint& endpoint, const Progress& progress)
{
    auto reply = exchange(endpoint, "/health", {}, patience, progress);
    if (reply && reply->status == 404) {
        reply = exchange(endpoint, "/v1/models", {}, patience, progress);
    }
    // A refusal is an answer, and the first request will show what it says.
    return reply.map([](const HttpReply& answer) {
        return answer.status < 502 && answer.status != 500 ? Health::Ready : Health::Loading;
    });
}

ServerFacts factsOf(const Endpoint& endpoint, const Progress& progress)
{
    static const std::map<std::string_view, std::string_view> frameworks{{"vllm", "vllm"},
                                                                         {"sglang", "sglang"},
                                                                         {"llamacpp", llamaFramework},
                                                                         {"tensorrt_llm", "trt"},
                                                                         {simulatorOwner, simulatedFramework}};
    ServerFacts facts;
    json::Parser parser;
    const json::Value list = parser.parse(bodyAt(endpoint, "/v1/models", progress)).value_or(json::Value());
    for (const json::Value& model : list["data"].children) {
        facts.models.emplace_back(model["id"].text);
        if (const auto known = frameworks.find(model["owned_by"].text); known != frameworks.end()) {
            facts.framework = known->second;
        }
        facts.context = model.has("max_model_len") ? model["max_model_len"].count() : model["meta"]["n_ctx"].count();
    }
    if (facts.models.size() > 1 || facts.context == 0) {
        facts.context.reset();
    }
    facts.version = versionOf(endpoint, facts.framework, progress);
    return facts;
}

Scrape scrapeOf(const Endpoint& endpoint, std::string_view framework, const Progress& progress)
{
    // TensorRT-LLM's /metrics is a queue of JSON statistics, which reading would empty.
    const std::string path = framework == "trt" ? "/prometheus/metrics" : "/metrics";
    // Where they are mounted as an application of their own, the path with a slash is the real one.
    const auto reply = exchange(endpoint, path, {}, patience, progress);
    if (reply && reply->status / 100 == 3) {
        return Scrape(bodyAt(endpoint, path + '/', progress));
    }
    return reply && reply->status == 200 ? Scrape(reply->body) : Scrape();
}

bool flushPrefixCache(const Endpoint& endpoint, std::string_view framework, const Progress& progress)
{
    if (framework != "vllm" && framework != "sglang") {
        return false;
    }
    const auto reply =
        exchange(endpoint, framework == "vllm" ? "/reset_prefix_cache" : "/flush_cache", "{}", patience, progress);
    json::Parser parser;
    return reply && reply->status == 200 &&
           parser.parse(reply->body).value_or(json::Value())["success"].boolean() != false;
}

} // namespace sweepscope
