#include "core/support/lists.h"
#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/plan_runner.h"
#include "tests/support/server_fixtures.h"

#include <fmt/format.h>

namespace sweepscope::test {
namespace {

/// Answers and refuses as the source of one engine does.
class StrictEngine {
public:
    explicit StrictEngine(std::string owner) : m_owner(std::move(owner)) {}

    void serve(const Exchange& exchange)
    {
        const QJsonObject body = QJsonDocument::fromJson(QByteArray::fromStdString(exchange.body)).object();
        if (exchange.isCompletion()) {
            complete(body, exchange);
        } else if (exchange.path == "/v1/models") {
            exchange.answer(200, fmt::format(R"({{"data": [{{"id": "wren", "owned_by": "{}"}}]}})", m_owner));
        } else if (exchange.path == (m_owner == "sglang" ? "/server_info" : "/version")) {
            exchange.answer(200, R"({"version": "1.2.3"})");
        } else if (exchange.path == (isTrtllm() ? "/prometheus/metrics" : "/metrics")) {
            exchange.answer(200, "process_start_time_seconds 1\n" + counters());
        } else {
            exchange.answer(exchange.path == "/health" ? 200 : 404, "{}");
        }
    }

private:
    bool isTrtllm() const { return m_owner == "tensorrt_llm"; }

    std::string refusalOf(const QJsonObject& body, bool isChat) const
    {
        for (const QString& key : isTrtllm() ? body.keys() : QStringList()) {
            const bool isLimit =
                key == "max_tokens" || (isChat && key == "max_completion_tokens" && !body.contains("max_tokens"));
            if (!isLimit && !isOneOf(key.toStdString(), {"model", isChat ? "messages" : "prompt", "temperature",
                                                         "ignore_eos", "stream", "stream_options"})) {
                return "extra_forbidden";
            }
        }
        if (m_owner == "vllm" && body["model"] != "wren") {
            return "no such model";
        }
        return body.contains("stream_options") && body["stream"] != true ? "stream_options need stream" : "";
    }

    void complete(const QJsonObject& body, const Exchange& exchange)
    {
        if (const std::string refusal = refusalOf(body, contains(exchange.path, "chat")); !refusal.empty()) {
            exchange.answer(400, fmt::format(R"({{"error": "{}"}})", refusal));
            return;
        }
        // SGLang tells of cached tokens only where there are some.
        const bool tellsOfCache = ++m_requests % 2 == 0 || m_owner != "sglang";
        exchange.beginStream();
        for (int i = 0; i < body["max_tokens"].toInt(); ++i) {
            exchange.sendChunk(tokenEvent());
        }
        exchange.sendChunk(
            replaced(endEvents(body["max_tokens"].toInt()), R"("usage":{)",
                     tellsOfCache ? R"("usage":{"prompt_tokens_details":{"cached_tokens":4},)" : R"("usage":{)"));
        exchange.endStream();
    }

    /// Each request has two drafts of one token, of which one is accepted.
    std::string counters() const
    {
        const int requests = m_requests;
        if (isTrtllm()) {
            return fmt::format("trtllm_spec_decode_drafted_tokens_total{{token_position=\"0\"}} {}\n"
                               "trtllm_spec_decode_accepted_tokens_total{{token_position=\"0\"}} {}\n",
                               2 * requests, requests);
        }
        return m_owner == "vllm"
                   ? fmt::format(
                         "vllm:spec_decode_num_drafts_total {}\nvllm:spec_decode_num_accepted_tokens_total {}\n",
                         2 * requests, requests)
                   : fmt::format("sglang:spec_verify_calls_total {}\nsglang:generation_tokens_total {}\n", 2 * requests,
                                 3 * requests);
    }

    std::string m_owner;
    std::atomic<int> m_requests = 0;
};

} // namespace

TEST_CASE("each engine takes every request, and tells its version, acceptance and cache hits in its own way", "[run]")
{
    const std::string owner = GENERATE("vllm", "sglang", "tensorrt_llm");
    const std::string api = GENERATE("chat", "completions");
    StrictEngine engine(owner);
    const ScriptedServer server([&engine](const Exchange& exchange) { engine.serve(exchange); });
    const PlanFolder plan(
        fmt::format("model: wren\nendpoint: {}\nworkload: {{isl: 10, osl: 3, api: {}}}\nconc: 2\nrequests: 6\n",
                    server.url(), api));
    const Run done = plan.start();
    CAPTURE(owner, done.err);
    const QJsonValue point = plan.points().at(0);
    CHECK(point["completed"] == 6);
    CHECK(point["mean_output_tokens"] == 3);
    CHECK(point["settings"]["version"] == "1.2.3");
    CHECK(point["acceptance_length"] == 1.5);
    CHECK(point["cache_hit_rate"].toDouble() == about(owner == "sglang" ? 0.2 : 0.4));
    CHECK(server.requests("/get_server_info").empty());
}

} // namespace sweepscope::test
