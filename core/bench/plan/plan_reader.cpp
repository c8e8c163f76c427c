#include "core/bench/plan/plan_reader.h"

#include "core/bench/plan/arm_reader.h"
#include "core/bench/plan/load_reader.h"
#include "core/bench/plan/placeholders.h"
#include "core/recipes/serving/serving_file.h"
#include "core/support/text.h"
#include "core/support/yaml/parser.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

template <std::size_t Size>
using Keys = std::array<std::string_view, Size>;

constexpr auto planKeys =
    std::to_array<std::string_view>({"name",      "model",    "hardware",    "gpus",   "precision",
                                     "framework", "spec",     "image",       "serve",  "endpoint",
                                     "host",      "stop",     "api-key-env", "env",    "headers",
                                     "arms",      "workload", "conc",        "rate",   "arrival",
                                     "requests",  "warmup",   "repeats",     "seed",   "dp-rank-roundrobin",
                                     "gate",      "client",   "timeouts",    "search", "max-repeats"});

constexpr Range tokenCounts{1, 1 << 24};
constexpr Range requestCounts{1, 1'000'000};

void readEndpoint(const Section& root, Plan& plan)
{
    plan.apiKeyVariable = root.mention("api-key-env");
    if (root["endpoint"].isScalar()) {
        plan.endpoint = root.text("endpoint");
    } else if (root.has("endpoint")) {
        const Section endpoint = root.within("endpoint", Keys<2>{"url", "api-key-env"});
        plan.endpoint = endpoint.text("url");
        plan.apiKeyVariable = endpoint.has("api-key-env") ? endpoint.mention("api-key-env") : plan.apiKeyVariable;
    }
    // What stands here by mistake is most likely the key itself, so it is not quoted.
    const std::string& variable = plan.apiKeyVariable.text;
    if (!std::ranges::all_of(variable, [](char c) { return isLetter(c) || isDigit(c) || c == '_'; })) {
        root.complain(root.has("api-key-env") ? "api-key-env" : "endpoint",
                      "api-key-env should be the name of an environment variable, not its value");
        plan.apiKeyVariable = {};
    }
    if (!root.has("endpoint")) {
        return;
    }
    for (const std::string_view ending : {"/", "/completions", "/chat", "/v1"}) {
        if (plan.endpoint.ends_with(ending)) {
            plan.endpoint.erase(plan.endpoint.size() - ending.size());
        }
    }
    if (!plan.endpoint.starts_with("http://") && !plan.endpoint.starts_with("https://")) {
        root.complain("endpoint", "endpoint needs a url that starts with http:// or https://");
    } else if (plan.endpoint.find_first_of("@?# \t\n") != std::string::npos) {
        root.complain("endpoint", "the url may hold no password, query or blank; a key is named with api-key-env");
    }
    for (const std::string_view key : {"serve", "host", "stop"}) {
        if (root.has(key)) {
            root.complain(key, fmt::format("{} and endpoint exclude each other: an endpoint is already running", key));
        }
    }
}

void readReplay(const Section& workload, Plan& plan)
{
    plan.replay = workload.mention("replay");
    plan.replaySha256 = workload.mention("sha256");
    plan.replaySha256.text = lowercase(plan.replaySha256.text);
    const std::string& pin = plan.replaySha256.text;
    if (workload.has("sha256") &&
        (!plan.replay || pin.size() != 64 || pin.find_first_not_of("0123456789abcdef") != std::string::npos)) {
        workload.complain("sha256", "sha256 pins the file that replay names, with 64 hexadecimal digits");
    }
    for (const std::string_view key : {"isl", "osl"}) {
        if (plan.replay && workload.has(key)) {
            workload.complain(
                key, fmt::format("{} and replay exclude each other: each request brings its own lengths", key));
        }
    }
}

void readWorkload(const Section& root, Plan& plan)
{
    const Section workload = root.within("workload", Keys<6>{"isl", "osl", "api", "ignore-eos", "replay", "sha256"});
    plan.api = static_cast<Api>(workload.choice("api", {name(Api::Chat), name(Api::Completions)}).value_or(0));
    plan.ignoresEos = workload.toggle("ignore-eos").value_or(true);
    readReplay(workload, plan);
    if (plan.replay || (root.has("client") && !workload.has("isl") && !workload.has("osl"))) {
        return;
    }
    if (!workload.has("isl") || !workload.has("osl")) {
        root.complain("workload", "workload needs isl and osl, such as {isl: [128], osl: [64]}, or a file to replay");
    }
    const std::vector<int> outputs = workload.counts("osl", tokenCounts);
    for (const int isl : workload.counts("isl", tokenCounts)) {
        for (const int osl : outputs) {
            plan.lengths.push_back({isl, osl});
        }
    }
}

void readCounts(const Section& root, Plan& plan)
{
    if (const std::string& requests = root["requests"].text; requests.ends_with('x')) {
        plan.requestsPerConcurrency = asCount(parseNumber(requests.substr(0, requests.size() - 1)));
        if ((!root.has("conc") && root["search"]["conc"].isNull()) ||
            !Range{1, 1000}.holds(plan.requestsPerConcurrency.value_or(0))) {
            root.complain("requests", "requests as a multiple of conc needs conc, and a whole number from 1x to 1000x");
        }
    } else {
        plan.requests = root.count("requests", requestCounts);
    }
    plan.warmup = root.count("warmup", {0, requestCounts.high}).value_or(plan.warmup);
    plan.seed = root.count("seed", {0, 1e9});

    const Section timeouts = root.within("timeouts", Keys<4>{"start", "first-token", "stall", "stop"});
    for (const auto& [key, timeout] :
         {std::pair("start", &plan.timeouts.start), std::pair("first-token", &plan.timeouts.firstToken),
          std::pair("stall", &plan.timeouts.stall), std::pair("stop", &plan.timeouts.stop)}) {
        *timeout = Seconds(timeouts.number(key, {0.01, 86'400}).value_or(timeout->count()));
    }
}

void readGate(const Section& root, GatePlan& plan)
{
    if (root["gate"].isScalar()) {
        plan.isOn = root.toggle("gate").value_or(true);
        return;
    }
    const Section gate = root.within("gate", Keys<3>{"prompts", "max-tokens", "reference"});
    plan.prompts = gate.texts("prompts");
    plan.maxTokens = gate.count("max-tokens", tokenCounts);
    plan.reference = gate.mention("reference");
    if (gate.has("prompts") && gate.has("reference")) {
        gate.complain("prompts", "prompts and reference exclude each other: the reference brings its own");
    }
}

void readClient(const Section& root, Plan& plan)
{
    std::vector<std::string_view> placeholders{"url",      "model", "arm",    "conc",      "rate",
                                               "requests", "seed",  "result", "result_dir"};
    if (plan.endpoint.empty()) {
        placeholders.insert(placeholders.end(), {"host", "port"});
    }
    if (!plan.lengths.empty()) {
        placeholders.insert(placeholders.end(), {"isl", "osl"});
    }
    plan.client = root.command("client", placeholders);
    if (plan.client.empty()) {
        return;
    }
    const auto varies = [&root](std::string_view key) {
        return root[key].items.size() > 1 || !root["search"][key].isNull();
    };
    // A point must not bear a label that never reached the client.
    for (const auto& [placeholder, isNeeded] : {std::pair("conc", varies("conc")), std::pair("rate", varies("rate")),
                                                std::pair("isl", root["workload"]["isl"].items.size() > 1),
                                                std::pair("osl", root["workload"]["osl"].items.size() > 1)}) {
        if (isNeeded && !usesPlaceholder(plan.client, placeholder)) {
            root.complain("client",
                          fmt::format("the plan has several values of {0}, so client needs {{{{{0}}}}}", placeholder));
        }
    }
    if (plan.replay ||
        std::ranges::any_of(plan.arms, [](const PlanArm& arm) { return arm.ranks || !arm.headers.empty(); })) {
        root.complain("client",
                      "replay, headers and dp-rank-roundrobin are the built-in client's; give this one its own flags");
    }
}

Plan planOf(const Section& root, const std::string& path)
{
    Plan plan;
    plan.name = root.has("name") ? root.text("name") : std::string(path == "-" ? "plan" : stemOf(path));
    readEndpoint(root, plan);
    readServers(root, plan);
    plan.model = root.text("model");
    if (plan.model.empty() && std::ranges::all_of(plan.arms, isSimulated)) {
        plan.model = "simulated-model";
    } else if (plan.model.empty()) {
        root.complain("model", "the plan needs a model, which names its points");
    }
    readWorkload(root, plan);
    readLoads(root, plan);
    readCounts(root, plan);
    readGate(root, plan.gate);
    readClient(root, plan);
    return plan;
}

LintReport findingsOn(const std::string& text, const std::string& path)
{
    LintedTree tree{{std::make_shared<MemoryTree>(NamedTexts{{path, text}}), path, {}, {}}, {}, {}, {}};
    Documents documents(*tree.source.tree, tree.recipes.problems);
    readServingFile(path, documents, tree.recipes);
    return lint(std::make_shared<const LintedTree>(std::move(tree)));
}

} // namespace

PlanReading readPlan(const std::string& text, const std::string& path)
{
    PlanReading reading;
    const auto root = yaml::parse(text, path);
    if (!root || !(*root)->isMap()) {
        reading.problems = {
            root ? Problem{path, 1, "a plan is a YAML mapping, with keys such as serve, workload and conc"}
                 : root.error()};
        return reading;
    }
    reading.plan = planOf(Section(**root, "the plan", planKeys, path, reading.problems), path);
    std::ranges::stable_sort(reading.problems, {}, &Problem::line);
    reading.lint = findingsOn(text, path);
    return reading;
}

} // namespace sweepscope
