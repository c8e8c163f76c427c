#include "core/bench/simulator/completion.h"

#include "core/bench/loadgen/prompt_maker.h"
#include "core/support/digest.h"
#include "core/support/json/parser.h"
#include "core/support/json/writer.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sweepscope::simulate {
namespace {

constexpr int templateTokensPerMessage = 4;
constexpr int defaultOutputTokens = 16;
constexpr std::uint64_t vocabulary = 32'000;

void addReplyTokens(const json::Value& text, std::vector<std::uint64_t>& tokens)
{
    for (const std::string_view word : split(text.text, " \t\r\n")) {
        Digest digest;
        digest.add(word);
        tokens.push_back(digest.value() % vocabulary);
    }
    for (const double id : text.numbers) {
        tokens.push_back(static_cast<std::uint64_t>(asCount(id).value_or(0)));
    }
    for (const json::Value& part : text.children) {
        addReplyTokens(part.isObject() ? part["text"] : part, tokens);
    }
}

std::string event(const std::string& data)
{
    return "data: " + data + "\n\n";
}

} // namespace

Outcome<Completion> Completion::parse(std::string_view body, Api api, std::uint64_t id, const EngineOptions& options)
{
    json::Parser parser;
    const auto request = parser.parse(body, json::Arrays::Whole);
    if (!request) {
        return failure(request.error().message);
    }
    // As TensorRT-LLM does.
    if (request->has("max_tokens") && request->has("max_completion_tokens")) {
        return failure(std::string("a request has max_tokens or max_completion_tokens, not both"));
    }
    std::vector<std::uint64_t> tokens;
    if (api == Api::Completions) {
        addReplyTokens((*request)["prompt"], tokens);
    } else {
        for (const json::Value& message : (*request)["messages"].children) {
            tokens.insert(tokens.end(), templateTokensPerMessage, 0);
            addReplyTokens(message["content"], tokens);
        }
    }
    const json::Value& limit =
        (*request)[request->has("max_completion_tokens") ? "max_completion_tokens" : "max_tokens"];
    const int output = limit.isNull() ? defaultOutputTokens : limit.count().value_or(0);
    if (tokens.empty() || output < 1) {
        return failure(
            fmt::format("a request needs {}, and max_tokens of 1 or more", api == Api::Chat ? "messages" : "a prompt"));
    }
    if (std::ssize(tokens) + output > options.maxModelLen) {
        return failure(fmt::format("the context holds {} tokens, but this request needs {}", options.maxModelLen,
                                   std::ssize(tokens) + output));
    }

    Completion completion;
    completion.m_api = api;
    completion.m_id = id;
    completion.m_streams = (*request)["stream"].boolean() == true;
    completion.m_wantsUsage = (*request)["stream_options"]["include_usage"].boolean() == true;
    completion.m_promptTokens = static_cast<int>(tokens.size());
    completion.m_outputTokens = output;
    completion.m_text.add(fmt::format("{} {}", options.seed, fmt::join(tokens, " ")));
    return completion;
}

std::string Completion::envelope(const std::string& choices, bool withUsage) const
{
    const std::string_view chatObject = m_streams ? "chat.completion.chunk" : "chat.completion";
    const std::string usage =
        withUsage ? fmt::format(R"(,"usage":{{"prompt_tokens":{},"completion_tokens":{},"total_tokens":{}}})",
                                m_promptTokens, m_written, m_promptTokens + m_written)
                  : "";
    return fmt::format(R"({{"id":"simulated-{}","object":"{}","created":{},"model":"{}","choices":[{}]{}}})", m_id,
                       m_api == Api::Chat ? chatObject : "text_completion", std::time(nullptr), modelName, choices,
                       usage);
}

std::string Completion::choice(const std::string& text) const
{
    const std::string chat = m_streams ? fmt::format(R"("delta":{{"content":"{}"}})", text)
                                       : fmt::format(R"("message":{{"role":"assistant","content":"{}"}})", text);
    return fmt::format(R"({{"index":0,{},"finish_reason":{}}})",
                       m_api == Api::Chat ? chat : fmt::format(R"("text":"{}")", text),
                       isFinished() ? R"("length")" : "null");
}

std::string Completion::opening() const
{
    return m_api == Api::Chat
               ? event(envelope(R"({"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null})", false))
               : "";
}

std::string Completion::advance(int tokens)
{
    for (int i = 0; i < tokens; ++i, ++m_written) {
        const std::string_view word = promptWords()[(m_text.value() >> 16U) % promptWords().size()];
        m_text.add(word);
        m_unsent.append(" ").append(word);
    }
    if (!m_streams) {
        return isFinished() ? envelope(choice(m_unsent), true) : "";
    }
    std::string events = event(envelope(choice(std::exchange(m_unsent, {})), false));
    if (isFinished()) {
        events += (m_wantsUsage ? event(envelope("", true)) : "") + event("[DONE]");
    }
    return events;
}

Outcome<std::string> tokenized(std::string_view body)
{
    json::Parser parser;
    const auto request = parser.parse(body);
    if (!request) {
        return failure(request.error().message);
    }
    std::vector<std::uint64_t> tokens;
    addReplyTokens((*request)[request->has("prompt") ? "prompt" : "content"], tokens);
    return fmt::format(R"({{"count":{},"tokens":[{}]}})", tokens.size(), fmt::join(tokens, ","));
}

std::string errorBody(int status, std::string_view message)
{
    json::Writer writer;
    writer.beginObject();
    writer.beginObject("error");
    writer.text("message", message);
    writer.text("type", "invalid_request_error");
    writer.number("code", status);
    return writer.finish();
}

} // namespace sweepscope::simulate
