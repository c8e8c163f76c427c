#include "core/bench/loadgen/request_style.h"

#include "core/support/json/writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sweepscope {

Request RequestStyle::requestFor(const Prompt& prompt, int maxTokens) const
{
    json::Writer writer;
    writer.beginObject();
    writer.text("model", model);
    if (const auto* ids = std::get_if<std::vector<int>>(&prompt)) {
        writer.literal("prompt", fmt::format("[{}]", fmt::join(*ids, ",")));
    } else if (api == Api::Completions) {
        writer.text("prompt", std::get<std::string>(prompt));
    } else {
        writer.beginArray("messages");
        writer.beginObject();
        writer.text("role", "user");
        writer.text("content", std::get<std::string>(prompt));
        writer.end();
        writer.end();
    }
    // The one name that every engine knows. TensorRT-LLM refuses a request that has max_completion_tokens as well.
    writer.literal("max_tokens", std::to_string(maxTokens));
    writer.literal("temperature", "0");
    if (ignoresEos) {
        writer.literal("ignore_eos", "true");
    }
    if (refusesCache) {
        writer.literal("cache_prompt", "false");
    }
    writer.literal("stream", "true");
    writer.literal("stream_options", R"({"include_usage": true})");
    return {api, writer.finish(), maxTokens};
}

} // namespace sweepscope
