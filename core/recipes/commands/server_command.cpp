#include "core/recipes/commands/server_command.h"

#include "core/model/point.h"
#include "core/recipes/commands/command_flags.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <algorithm>

namespace sweepscope {
namespace {

struct EngineCall {
    std::string_view framework;
    std::size_t word = 0;
};

EngineCall findEngine(const CommandLine& command)
{
    shell::Words words;
    for (std::size_t i = 0; i < command.size(); ++i) {
        if (isLlamaServer(command[i])) {
            return {llamaFramework, i};
        }
        if (fileNameOf(command[i]) == "sweepscope" && i + 1 < command.size() && command[i + 1] == "simulate") {
            return {simulatedFramework, i};
        }
        words.push_back({{command[i], 0}});
    }
    const ProgramCall call = findServer(words).value_or(ProgramCall());
    return {frameworkOf(call.engine), call.word};
}

} // namespace

bool isLlamaServer(std::string_view program)
{
    return fileNameOf(program) == "llama-server";
}

console::Launch launchOf(const CommandLine& command)
{
    const auto [framework, word] = findEngine(command);
    console::Launch launch{console::Launch::Kind::ServerCommand, std::string(framework), {}};
    auto flags = command.begin() + static_cast<std::ptrdiff_t>(std::min(word + 1, command.size()));
    if (flags != command.end() && isOneOf(*flags, {"serve", "simulate"})) {
        ++flags;
    }
    console::addFlags({flags, command.end()}, launch);
    return launch;
}

bool namesTheProgram(const CommandLine& command, std::size_t word)
{
    const EngineCall call = findEngine(command);
    return word == 0 || (!call.framework.empty() && word == call.word) ||
           isOneOf(command[word], {"serve", "simulate", "run", "exec", "bench"});
}

std::string speculationOf(const console::Launch& launch)
{
    const auto config = split(launch.first({"speculative_config"}), "{}\"': ,");
    if (const auto method = std::ranges::find(config, "method"); config.end() - method > 1) {
        return lowercase(*(method + 1));
    }
    const std::string_view named =
        launch.first({"speculative_algorithm", "speculative_algo", "speculative_config.method", "spec_type"});
    if (!named.empty()) {
        return lowercase(named);
    }
    const std::string_view draft =
        launch.first({"speculative_config", "speculative_config.num_speculative_tokens", "speculative_model",
                      "num_speculative_tokens", "md", "model_draft", "spec_draft_model", "hfd"});
    if (!draft.empty() && draft != "0") {
        return "draft";
    }
    // These take their flags from a file as well.
    const bool isUntold = launch.framework.empty() || !launch.first({"config", "extra_llm_api_options"}).empty();
    return isUntold ? "" : "none";
}

bool startsEngineDirectly(const CommandLine& command)
{
    const EngineCall call = findEngine(command);
    return !call.framework.empty() && (call.word == 0 || fileNameOf(command.front()).starts_with("python"));
}

} // namespace sweepscope
