#include "core/recipes/commands/command_flags.h"

#include "core/recipes/commands/command_text.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

using shell::Text;
using shell::Word;
using shell::Words;

bool isFlagWord(const Word& word)
{
    const std::string& text = word.text.str();
    return text.size() > 1 && text.front() == '-' && (text[1] == '-' || isLetter(text[1]));
}

/// Commands that only mention a program.
bool startsNothing(const Words& command)
{
    return isOneOf(fileNameOf(command.front().text.str()),
                   {"pkill", "pgrep", "grep", "sed", "awk", "cp", "mv", "ls", "which", "command", "killall", "cat",
                    "chmod", "wget", "curl", "git", "pip", "test"}) ||
           std::ranges::any_of(command, [](const Word& word) { return word.text.str() == "--help"; });
}

/// argparse takes any start of a flag that no other has. These are the flags whose values are judged.
std::string unabbreviated(const std::string& flag, bool isClient)
{
    static const std::vector<std::string_view> clientFlags{
        "num-prompts",  "random-input-len", "random-output-len", "random-range-ratio", "max-concurrency",
        "request-rate", "dataset-name",     "dataset-path",      "apply-chat-template"};
    static const std::vector<std::string_view> serverFlags{
        "tensor-parallel-size", "data-parallel-size",  "pipeline-parallel-size", "max-model-len",    "context-length",
        "kv-cache-dtype",       "disable-radix-cache", "speculative-algorithm",  "served-model-name"};
    const auto& known = isClient ? clientFlags : serverFlags;
    const auto completes = [&flag](std::string_view whole) { return whole.starts_with(flag); };
    return contains(flag, "-") && std::ranges::count_if(known, completes) == 1
               ? canonicalKey(*std::ranges::find_if(known, completes))
               : flag;
}

Client clientAt(const Words& command, std::size_t index)
{
    const auto word = [&](std::size_t ahead) {
        return index + ahead < command.size() ? fileNameOf(command[index + ahead].text.str()) : std::string_view();
    };
    if (word(0) == "run_benchmark_serving") {
        return Client::Wrapper;
    }
    if (word(0) == "build_replay_cmd") {
        return Client::Replay;
    }
    if (word(0) == "benchmark_serving.py" || word(0).ends_with(".benchmark_serving")) {
        return Client::BenchmarkServing;
    }
    if (isOneOf(word(0), {"vllm", "vllm.entrypoints.cli.main"}) && word(1) == "bench" && word(2) == "serve") {
        return Client::VllmBench;
    }
    if (isOneOf(word(0), {"sglang.bench_serving", "sglang.benchmark.serving", "bench_serving.py"})) {
        return Client::SglangBench;
    }
    return isOneOf(word(0), {"aiperf", "genai-perf"}) && word(1) == "profile" ? Client::Aiperf : Client::Unknown;
}

std::string_view programOf(Client client)
{
    static const std::map<Client, std::string_view> names{
        {Client::Wrapper, "run_benchmark_serving"},         {Client::Replay, "trace replay"},
        {Client::BenchmarkServing, "benchmark_serving.py"}, {Client::VllmBench, "vllm bench serve"},
        {Client::SglangBench, "sglang.bench_serving"},      {Client::Aiperf, "aiperf profile"}};
    return names.at(client);
}

/// vLLM's own images start its server, with the words after their name.
std::optional<ProgramCall> findServerImage(const Words& command)
{
    const auto holding = [&command](std::string_view part) {
        return std::ranges::find_if(command, [part](const Word& word) { return contains(word.text.str(), part); });
    };
    const auto image = holding("vllm/vllm-openai");
    const auto run = std::ranges::find(command, "run", [](const Word& word) { return word.text.str(); });
    if (image == command.end() || run > image || holding("--entrypoint") != command.end()) {
        return std::nullopt;
    }
    return ProgramCall{Engine::Vllm, static_cast<std::size_t>(image - command.begin())};
}

Location locationOf(const Word& word, const shell::Sources& sources, std::string name)
{
    Location at = locationAt(word.text.offsetOf(0), sources, std::move(name));
    at.basis = word.uncertain ? Location::Basis::Unresolved : at.basis;
    return at;
}

void addVariables(const Words& command, ProgramCall call, const std::string& section, const shell::Sources& sources,
                  Written& written)
{
    for (std::size_t i = 0; i < call.word; ++i) {
        const Text& text = command[i].text;
        if (const auto equals = text.str().find('='); equals != std::string::npos && isLetter(text.str().front())) {
            const std::string name = text.str().substr(0, equals);
            written.addValue(fmt::format("{}.env.{}", section, name), locationOf(command[i], sources, name),
                             text.part(equals + 1), sources);
        }
    }
}

/// Adds the flag at `index`, and moves `index` to its value if that is a word of its own.
void addFlag(const Words& command, std::size_t& index, const std::string& section, const shell::Sources& sources,
             Written& written)
{
    const Word& word = command[index];
    const auto equals = word.text.str().find('=');
    Location at = locationOf(word, sources, word.text.str().substr(0, equals));
    Text value("true", word.text.offsetOf(0));
    if (equals != std::string::npos) {
        value = word.text.part(equals + 1);
    } else if (index + 1 < command.size() && !isFlagWord(command[index + 1]) &&
               (command[index + 1].text.known() || !console::isSwitch(at.setting))) {
        const Word& next = command[++index];
        at.basis = next.uncertain ? Location::Basis::Unresolved : at.basis;
        value = next.text;
        // As in "--cuda-graph-bs 1 2 4".
        for (; parseNumber(next.text.str()) && index + 1 < command.size() && parseNumber(command[index + 1].text.str());
             ++index) {
            value.append(Text(" " + command[index + 1].text.str(), command[index + 1].text.offsetOf(0)));
        }
    }
    const bool isClient = section == "benchmark";
    const std::string flag = unabbreviated(
        canonicalKey(at.setting.substr(std::min(at.setting.find_first_not_of('-'), at.setting.size()))), isClient);
    const std::string key = fmt::format("{}.{}", section, isClient ? clientKey(flag) : flag);
    if (const auto earlier = flag == "extra-inputs" ? written.find(key) : std::nullopt) {
        // AIPerf gathers them.
        at.basis = std::max(at.basis, earlier->basis);
        value.append(Text(" " + earlier->value, value.offsetOf(0)));
    }
    // Of --x and --no-x, the later counts.
    if (!word.uncertain) {
        written.values.erase(fmt::format("{}.{}", section, flag.starts_with("no-") ? flag.substr(3) : "no-" + flag));
    }
    written.addValue(key, std::move(at), value, sources);
}

} // namespace

std::optional<ProgramCall> findServer(const Words& command)
{
    for (std::size_t i = 0; i < command.size(); ++i) {
        const std::string_view word = fileNameOf(command[i].text.str());
        const bool serves = i + 1 < command.size() && command[i + 1].text.str() == "serve";
        std::optional<Engine> engine;
        if ((word == "vllm" && serves) ||
            (word.starts_with("vllm.entrypoints.") && (serves || !contains(word, ".cli."))) || word == "dynamo.vllm") {
            engine = Engine::Vllm;
        } else if ((word == "sglang" && serves) || isOneOf(word, {"sglang.launch_server", "dynamo.sglang"})) {
            engine = Engine::Sglang;
        } else if (isOneOf(word, {"trtllm-serve", "dynamo.trtllm"})) {
            engine = Engine::Trtllm;
        } else if (word.starts_with("atom.entrypoints.")) {
            engine = Engine::Atom;
        } else if ((word == "tokenspeed" && serves) || word == "dynamo.tokenspeed") {
            engine = Engine::Tokenspeed;
        }
        if (engine) {
            return startsNothing(command) ? std::nullopt : std::optional(ProgramCall{*engine, i});
        }
    }
    return findServerImage(command);
}

std::optional<ProgramCall> findClient(const Words& command)
{
    for (std::size_t i = 0; i < command.size(); ++i) {
        if (const Client client = clientAt(command, i); client != Client::Unknown) {
            return startsNothing(command) ? std::nullopt : std::optional(ProgramCall{Engine::Other, i, client});
        }
    }
    return std::nullopt;
}

bool callsAClient(std::string_view text)
{
    return std::ranges::any_of(split(text, "\n"), [](std::string_view line) {
        constexpr std::size_t longestStart = 300;
        return (contains(line, "bench") || contains(line, "perf ")) &&
               findClient(shell::splitWords({line.substr(0, longestStart), 0}));
    });
}

std::string clientKey(const std::string& flag)
{
    // clang-format off
    static const std::map<std::string_view, std::string_view> names{
        {"input-len", "isl"}, {"random-input-len", "isl"}, {"synthetic-input-tokens-mean", "isl"},
        {"prompt-input-tokens-mean", "isl"},
        {"output-len", "osl"}, {"random-output-len", "osl"}, {"output-tokens-mean", "osl"},
        {"prompt-output-tokens-mean", "osl"},
        {"max-concurrency", "concurrencies"}, {"concurrency", "concurrencies"},
        {"request-count", "num-prompts"}, {"num-requests", "num-prompts"},
        {"request-rate", "req-rate"},
        {"tokenizer", "custom-tokenizer"},
        {"apply-chat-template", "use-chat-template"},
        {"public-dataset", "dataset-name"}, {"custom-dataset-type", "dataset-name"},
        {"input-file", "dataset-path"}, {"dataset", "dataset-path"},
        {"extra-inputs", "extra-body"}, {"extra-request-body", "extra-body"},
        {"m", "model"}, {"model-names", "model"}, {"u", "url"},
    };
    // clang-format on
    const auto found = names.find(flag);
    return found == names.end() ? flag : std::string(found->second);
}

void addFlags(const Words& command, ProgramCall call, const std::string& section, const shell::Sources& sources,
              Written& written)
{
    Location program = locationOf(command[call.word], sources, command[call.word].text.str());
    program.basis = Location::Basis::Written;
    addVariables(command, call, section, sources, written);
    // The first word that is no flag may be the model, which hides no settings even if it is unknown.
    bool expectsModel = section != "benchmark";
    for (std::size_t i = call.word + 1; i < command.size(); ++i) {
        const Text& text = command[i].text;
        const bool isNameKnown = text.part(0, text.str().find('=')).known();
        if (isFlagWord(command[i]) && isNameKnown) {
            const shell::Sources::Place flag = sources.placeOf(text.offsetOf(0));
            // A fix adds its flag here. One above the call is in a variable, which other calls may share.
            const bool hasNoPlace = program.valuePosition == program.position;
            const bool isAbove = program.valuePosition.line < program.position.line;
            if (flag.file == program.file && (hasNoPlace || (isAbove && flag.position.line >= program.position.line))) {
                program.valuePosition = flag.position;
            }
            addFlag(command, i, section, sources, written);
        } else if (expectsModel && text.str() != "serve") {
            written.addValue(section + ".model", locationOf(command[i], sources, "model"), text, sources);
        } else if (!text.known()) {
            Location gap = locationOf({text.part(text.str().find(Text::gap)), true}, sources, "arguments");
            written.gaps.try_emplace(section, std::move(gap));
        }
        expectsModel = expectsModel && (text.str() == "serve" || command[i].uncertain);
    }
    if (call.client != Client::Unknown) {
        written.values.insert_or_assign("benchmark.type", Location::named(program.file, program.position, "client",
                                                                          std::string(programOf(call.client))));
    }
    written.sections.insert_or_assign(section, std::move(program));
}

} // namespace sweepscope
