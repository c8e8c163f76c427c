#include "tests/support/recipe_fixtures.h"

#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::test {
namespace {

std::string indented(std::string_view lines, std::size_t spaces)
{
    std::string text;
    for (const std::string_view line : split(lines, "\n")) {
        text.append(spaces, ' ').append(line).append("\n");
    }
    return text;
}

} // namespace

std::string recipe(std::string_view client, std::string_view prefill, std::string_view decode)
{
    return "benchmark:\n  type: sa-bench\n" + indented(client, 2) +
           "backend:\n  type: vllm\n  vllm_config:\n    prefill:\n      block-size: 64\n" + indented(prefill, 6) +
           "    decode:\n      block-size: 64\n" + indented(decode, 6);
}

std::string recipePath(const std::string& name)
{
    return "benchmarks/multi_node/srt-slurm-recipes/" + name;
}

std::string masterOf(const std::vector<std::string>& arms, bool isAgentic)
{
    std::string text = "finch-sweep:\n  image: acme/engine:v1.2.3\n  model: acme/Finch-9B\n  model-prefix: finch\n"
                       "  runner: h200\n  precision: fp8\n  framework: vllm\n  scenarios:\n";
    text += isAgentic ? "    agentic-coding:\n    - search-space:\n"
                      : "    fixed-seq-len:\n    - isl: 1024\n      osl: 1024\n      search-space:\n";
    for (const std::string& arm : arms) {
        text += fmt::format("      - {}\n", arm);
    }
    return text;
}

std::string master(const std::vector<std::string>& references)
{
    std::vector<std::string> arms;
    int concurrency = 1;
    for (const std::string& reference : references) {
        arms.push_back(
            fmt::format("conc-list: [{}, {}]\n        prefill:\n          additional-settings: [\"CONFIG_FILE={}\"]",
                        concurrency, 2 * concurrency, reference));
        concurrency *= 4;
    }
    return masterOf(arms);
}

Files checkout(const std::vector<std::string>& recipes)
{
    Files files;
    std::vector<std::string> references;
    for (const std::string& text : recipes) {
        const std::string name = fmt::format("{}.yaml", static_cast<char>('a' + references.size()));
        files[recipePath(name)] = text;
        references.push_back("recipes/" + name);
    }
    files[masterPath] = master(references);
    return files;
}

Files labelled(const std::string& prefill, const std::string& decode, const std::string& text, bool isAgentic)
{
    const std::string arm = fmt::format(
        "{{conc-list: [8], prefill: {{{}}}, decode: {{{}, additional-settings: [CONFIG_FILE=recipes/a.yaml]}}}}",
        prefill, decode);
    return {{masterPath, masterOf({arm}, isAgentic)}, {recipePath("a.yaml"), text}};
}

std::string script(std::string_view prologue, std::string_view server, std::string_view client)
{
    return fmt::format(R"(#!/usr/bin/env bash
source "$(dirname "$0")/../../benchmark_lib.sh"
{}
vllm serve "$MODEL" --port "$PORT" \
    --tensor-parallel-size "$TP" {} > "$LOG" 2>&1 &
run_benchmark_serving \
    --input-len "$ISL" --output-len "$OSL" \
    --max-concurrency "$CONC" {}
)",
                       prologue, server, client);
}

Files singleNode(const std::string& text, const std::vector<std::string>& arms)
{
    return {{masterPath, masterOf(arms)}, {scriptPath, text}};
}

Files speculating(Files files)
{
    std::string& text = files[masterPath];
    text = replaced(replaced(text, "      - {", "      - {spec-decoding: mtp, "), "      - conc-list",
                    "      - spec-decoding: mtp\n        conc-list");
    if (auto script = files.extract(scriptPath)) {
        files[replaced(scriptPath, ".sh", "_mtp.sh")] = script.mapped();
    }
    return files;
}

Files withFramework(Files files, const std::string& framework)
{
    files[masterPath] = replaced(files[masterPath], "framework: vllm", "framework: " + framework);
    return files;
}

Files withVariants(const std::string& base, const std::vector<std::string>& variants, const std::string& labels,
                   bool isAgentic)
{
    std::string text =
        fmt::format("base: {{{}}}\n", base.empty() ? "engine: vllm, roles: {agg: {workers: 1, args: {tp: 1}}}" : base);
    std::vector<std::string> arms;
    for (const std::string& variant : variants) {
        text += fmt::format("override_{}: {{{}}}\n", arms.size(), variant);
        arms.push_back(fmt::format("{{conc-list: [{}], srt-recipe: '{}:override_{}', {}}}", 8 * (arms.size() + 1),
                                   recipePath("a.yaml"), arms.size(), labels.empty() ? "worker: {tp: 1}" : labels));
    }
    const std::string client = "benchmark: {type: custom, command: bash /work/benchmarks/";
    return {{masterPath, masterOf(arms, isAgentic)},
            {recipePath("a.yaml"), text},
            {"configs/srt-recipes/fixed-sequence-multi.yaml", client + "multi_node/srt_fixed_sequence.sh}"},
            {"configs/srt-recipes/agentic.yaml", client + "srt_agentic.sh}"}};
}

std::string servingFile(const std::string& more)
{
    return "name: finch-serving\nimage: acme/engine:v1.2.3\nconc: [16]\nserve: |\n  vllm serve acme/Finch-9B\n"
           "  --max-model-len 4096\n" +
           more;
}

Files joinedSweep(const std::string& clientFlags)
{
    Files files =
        singleNode(script("[ $CONC -gt 8 ] && MORE='" + clientFlags + "'", "--enable-expert-parallel", "$MORE"),
                   {"{tp: 4, ep: 4, conc-list: [4, 8, 64]}"});
    files["results.json"] = array({rowAt(20, 1000, 64), rowAt(40, 600, 8), rowAt(60, 200, 4)});
    return files;
}

LintReport linted(const Files& files, const std::string& onlyFile)
{
    return lint(std::make_shared<const LintedTree>(
        prepareTree({std::make_shared<MemoryTree>(files), onlyFile, nullptr, {}}, Progress())));
}

RecipeTree resolved(const Files& files)
{
    return resolveSweeps({std::make_shared<MemoryTree>(files), {}, nullptr, {}}, Progress());
}

std::string findingsIn(const LintReport& report)
{
    std::vector<std::string> found;
    found.reserve(report.findings.size());
    for (const Finding& finding : report.findings) {
        found.push_back(fmt::format("{} {}", finding.waiver ? "waived" : name(finding.severity), finding.rule));
    }
    return join(found, ", ");
}

Recipe firstRecipe(const Files& files)
{
    return resolved(files).sweeps.at(0).blocks[0].arms.at(0).recipes.at(0);
}

std::string valueIn(const Recipe& recipe, Measured setting)
{
    const Effective* effective = recipe.known(setting);
    return effective ? effective->value : "?";
}

} // namespace sweepscope::test
