#include "core/recipes/serving/serving_file.h"

#include "core/recipes/commands/command_flags.h"
#include "core/recipes/commands/server_command.h"
#include "core/recipes/file_kinds.h"
#include "core/recipes/labels/misfit.h"
#include "core/recipes/labels/name_claims.h"
#include "core/recipes/measure.h"
#include "core/recipes/repeated_keys.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

using yaml::Node;

constexpr std::size_t mostServingArms = 200;

std::vector<const Node*> oneOrMany(const Node& node)
{
    std::vector<const Node*> items;
    items.reserve(node.items.size());
    for (const auto& item : node.items) {
        items.push_back(item.get());
    }
    return node.isScalar() ? std::vector{&node} : items;
}

/// The longest of a workload's lengths, which may be written as "8k".
std::optional<Count> longestOf(const TextFilePtr& file, const Node& workload, std::string_view key)
{
    const auto at = locate(file, workload, key);
    int longest = 0;
    for (const Node* item : oneOrMany(workload[key])) {
        const std::string text = lowercase(item->text);
        const double number = parseNumber(text.substr(0, text.find('k'))).value_or(0);
        longest = std::max(longest, asCount(text.ends_with('k') ? number * 1024 : number).value_or(0));
    }
    return at && longest > 0 ? std::optional(Count{longest, *at}) : std::nullopt;
}

/// A wrapper's arguments, a model's name, and the further values of a list.
std::string wordsBesideFlags(const shell::Words& command, ProgramCall server)
{
    std::vector<std::string> words;
    bool isValue = false;
    for (std::size_t i = 0; i < command.size(); ++i) {
        const std::string& word = command[i].text.str();
        const bool isFlag = i > server.word && word.starts_with('-') && !parseNumber(word);
        if (!isFlag && !isValue) {
            words.push_back(word);
        }
        isValue = isFlag && !contains(word, "=");
    }
    return join(words, " ");
}

/// llama.cpp shares its context out among a given number of slots, and rounds each up to a multiple of 256.
void addSlotContext(Written& written)
{
    const auto flag = [&written](std::string_view brief, std::string_view whole) {
        const auto at = written.find(keyOf(EngineRole::Aggregated, brief));
        return at ? at : written.find(keyOf(EngineRole::Aggregated, whole));
    };
    const auto context = countAt(flag("c", "ctx-size"));
    const auto slots = flag("kvu", "kv-unified") ? std::nullopt : countAt(flag("np", "parallel"));
    if (context) {
        const auto padded = [](long tokens) { return (tokens + 255) / 256 * 256; };
        Location at = context->at;
        at.value = std::to_string(padded(padded(context->value) / std::max(slots ? slots->value : 1, 1)));
        written.values.insert_or_assign(keyOf(EngineRole::Aggregated, "max-model-len"), std::move(at));
    }
}

class ServingReader {
public:
    ServingReader(const std::string& path, Documents& documents, RecipeTree& result)
        : m_documents(documents),
          m_result(result),
          m_file(documents.yaml(path).file),
          m_root(*documents.yaml(path).root),
          m_folder(checkoutOf(path) + "benchmarks/single_node/serving/")
    {
    }

    void read()
    {
        m_sweep.origin = m_file->path();
        m_sweep.name = m_root["name"].isScalar() ? m_root["name"].text : std::string(fileNameOf(m_file->path()));
        m_sweep.at = locate(m_file, m_root, "name").value_or(Location::named(m_file, {}, "name"));
        m_sweep.image = locate(m_file, m_root, "image");
        m_sweep.model = m_root["model"].text;
        m_sweep.runner = m_root[m_root.find("hardware") ? "hardware" : "runner"].text;
        m_sweep.precision = m_root["precision"].text;
        collectRepeatedKeys(m_file, m_root, m_sweep.repeatedKeys);

        Serving serving;
        serving.arms = locate(m_file, m_root, "arms");
        serving.hasEndpoint = !m_root["endpoint"].isNull();
        if (serving.arms) {
            serving.arms->value.clear();
        }
        readDataset(serving);
        m_sweep.serving = std::move(serving);
        m_sweep.blocks.push_back(readBlock());
        m_result.sweeps.push_back(std::move(m_sweep));
    }

private:
    void leaveUnchecked(std::string what, std::string reason)
    {
        m_sweep.omissions.push_back({std::move(what), std::move(reason)});
    }

    Block readBlock()
    {
        Block block;
        block.name = m_root["scenario"].isScalar() ? m_root["scenario"].text : "workload";
        block.isl = longestOf(m_file, m_root["workload"], "isl");
        block.osl = longestOf(m_file, m_root["workload"], "osl");
        for (const yaml::Entry* arm : m_root["arms"].effectiveEntries()) {
            if (block.arms.size() == mostServingArms) {
                m_documents.complain(m_file->path(), arm->keyPosition.line,
                                     "more than 200 arms; the rest were not read");
                break;
            }
            block.arms.push_back(readArm(Location::named(m_file, arm->keyPosition, arm->key), arm->key, *arm->value));
        }
        if (block.arms.empty()) {
            block.arms.push_back(readArm(m_sweep.at, "", Node()));
        }
        for (Arm& arm : block.arms) {
            for (const auto& [subject, length] : {std::pair(Subject::Isl, block.isl), {Subject::Osl, block.osl}}) {
                if (length && oneOrMany(m_root["workload"][length->at.setting]).size() == 1) {
                    arm.given.push_back({subject, std::to_string(length->value), length->at});
                }
            }
        }
        shareClaims(claimsOfName(m_root["name"].text, m_sweep.at), block.arms);
        if (!m_root["serve"].isScalar() && (m_root.find("endpoint") || m_root.find("scenario"))) {
            leaveUnchecked("the server", "it is not started by this file");
        }
        return block;
    }

    Arm readArm(const Location& at, const std::string& name, const Node& written)
    {
        Arm arm;
        arm.at = at;
        arm.reference = at;
        arm.identity = name;
        arm.concurrenciesAt = locate(m_file, m_root, "conc").value_or(at);
        for (const Node* item : oneOrMany(m_root["conc"])) {
            if (const auto concurrency = item->count()) {
                arm.concurrencies.push_back(*concurrency);
            }
        }
        shell::Words command =
            shell::splitWords(tracedText(*m_file, (written.find("serve") ? written : m_root)["serve"]));
        if (command.empty() && m_root["endpoint"].isNull()) {
            command = shell::splitWords({defaultServer, 0});
        }
        if (command.empty()) {
            return arm;
        }
        std::ranges::move(shell::splitWords(tracedText(*m_file, written["append"])), std::back_inserter(command));
        const ProgramCall server = findServer(command).value_or(ProgramCall());

        Recipe& recipe = arm.recipes.emplace_back();
        recipe.kind = Recipe::Kind::Serving;
        recipe.file = m_file;
        recipe.variant = name;
        // Its arms are meant to differ.
        recipe.curve = name;
        recipe.engine = server.engine;
        recipe.concurrencies = arm.concurrencies;
        for (const Node* holder : {&m_root, &written}) {
            if (const yaml::Entry* environment = holder->find("env")) {
                recipe.written.addYaml("aggregated.env", m_file, *environment);
            }
        }
        // What else an arm says, such as how requests are routed, also sets it apart.
        for (const std::string_view key : {"dp-rank-roundrobin", "headers"}) {
            if (const yaml::Entry* shared = m_root.find(key)) {
                recipe.written.addYaml(fmt::format("arm.{}", key), m_file, *shared);
            }
        }
        for (const yaml::Entry* entry : written.effectiveEntries()) {
            if (!isOneOf(entry->key,
                         {"serve", "append", "env", "hardware", "gpus", "precision", "framework", "spec"})) {
                recipe.written.addYaml("arm." + canonicalKey(entry->key), m_file, *entry);
            }
        }
        recipe.written.addValue("arm.words", at, {wordsBesideFlags(command, server), shell::Text::nowhere},
                                shell::Sources(m_file));
        addFlags(command, server, "aggregated", shell::Sources(m_file), recipe.written);
        if (std::ranges::any_of(command, [](const shell::Word& word) { return isLlamaServer(word.text.str()); })) {
            addSlotContext(recipe.written);
        }
        recipe.written.values.emplace("resources.agg-workers",
                                      own(written, "replicas").value_or(at.defaulting("replicas", "1")));
        measure(recipe, m_sweep.image);
        addClaim(arm.claims, Subject::Gpus, own(written, "gpus"));
        addClaim(arm.claims, Subject::Checkpoint, own(written, "model"));
        addClaim(arm.claims, Subject::Precision, own(written, "precision"));
        addClaim(arm.claims, Subject::Engine, own(written, "framework"));
        addClaim(arm.claims, Subject::Speculation, own(written, "spec"));
        return arm;
    }

    /// An arm's key, or else the file's.
    std::optional<Location> own(const Node& arm, std::string_view key) const
    {
        return locate(m_file, arm.find(key) ? arm : m_root, key);
    }

    /// A scenario that replays a file names its entry in the lock, which `overrides.dataset` may replace.
    void readDataset(Serving& serving)
    {
        const auto scenario = locate(m_file, m_root, "scenario");
        if (!scenario || scenario->value == "synthetic") {
            return;
        }
        std::optional<Location> dataset = locate(m_file, m_root["overrides"], "dataset");
        const std::string scenarioPath = fmt::format("{}scenarios/{}.yaml", m_folder, scenario->value);
        const Document base = m_documents.has(scenarioPath) ? m_documents.yaml(scenarioPath) : Document();
        if (base.root && !(*base.root)["benchmark"]["datasets"].items.empty()) {
            const Node& first = *(*base.root)["benchmark"]["datasets"].items.front();
            if (first["type"].text != "file") {
                return;
            }
            dataset = dataset ? dataset : locate(base.file, first, "name");
        } else if (scenario->value == "agentx") {
            return; // Its traces are public, and never in the lock.
        }
        const std::string lockPath = m_folder + "datasets/lock.yaml";
        const Document lock = m_documents.has(lockPath) ? m_documents.yaml(lockPath) : Document();
        if (lock.root && !dataset && lock.root->find(scenario->value)) {
            dataset = scenario;
        }
        if (!lock.root || !dataset) {
            leaveUnchecked("the dataset",
                           lock.root ? "the tree has no file for its scenario" : "the tree has no dataset lock");
            return;
        }
        serving.dataset = dataset;
        if (const yaml::Entry* entry = lock.root->find(dataset->value)) {
            serving.lockEntry = Location::named(lock.file, entry->keyPosition, entry->key);
            serving.revision = locate(lock.file, *entry->value, "revision");
            serving.sha256 = locate(lock.file, *entry->value, "sha256");
            collectRepeatedKeys(lock.file, *lock.root, entry->key, m_sweep.repeatedKeys);
        }
    }

    Documents& m_documents;
    RecipeTree& m_result;
    TextFilePtr m_file;
    const Node& m_root;
    std::string m_folder;
    Sweep m_sweep;
};

} // namespace

void readServingFile(const std::string& path, Documents& documents, RecipeTree& result)
{
    if (documents.yaml(path).root) {
        ServingReader(path, documents, result).read();
    }
}

} // namespace sweepscope
