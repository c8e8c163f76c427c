#include "core/curves/axis_choice.h"
#include "core/curves/panels.h"
#include "core/curves/read_off.h"
#include "core/support/text.h"
#include "tests/support/text_fixtures.h"

#include <fmt/format.h>

#include <random>

namespace sweepscope::test {
namespace {

/// No two calls give the same figures, and a higher load is slower for each user and faster in all.
std::string runAt(int concurrency, Members more = {})
{
    static int calls = 0;
    const double jitter = 1 + 0.0001 * (++calls % 200);
    more.insert({{"max_concurrency", std::to_string(concurrency)},
                 {"median_tpot_ms", fmt::format("{}", (10 + concurrency) * jitter)},
                 {"output_throughput", fmt::format("{}", 100 * concurrency * jitter)},
                 {"total_token_throughput", fmt::format("{}", 600 * concurrency * jitter)}});
    return vllmResult(more);
}

/// Each name at three loads. {0} is the load, {1} ten times that, and {2} is new for each file.
Files sweepsNamed(const std::vector<std::string>& names)
{
    Files files;
    for (const std::string& name : names) {
        for (const int load : {4, 16, 64}) {
            files["all/" + fmt::format(fmt::runtime(name), load, 10 * load, 11 + files.size())] = runAt(load);
        }
    }
    return files;
}

/// "base: 3x2" for a series of three marks that each pool two runs.
std::string linesOf(const Dataset& dataset, AxisRequest request = {})
{
    const PointList points = everyPoint(dataset);
    std::vector<std::string> panels;
    for (const PanelPoints& group : groupIntoPanels(points)) {
        const Panel panel = computeFronts(group, chooseAxes(points, request), defaultSeriesFields());
        std::vector<SeriesKey> keys;
        std::ranges::transform(panel.series, std::back_inserter(keys), &Series::key);
        std::vector<std::string> lines = seriesNames(keys);
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const Front& front = panel.series[i].front;
            lines[i] +=
                fmt::format(": {}x{}", front.best.size() + front.dominated.size(), front.best.front().repeats.size());
        }
        panels.push_back(join(lines, "; "));
    }
    return join(panels, " | ");
}

std::string linesNamed(const std::vector<std::string>& names)
{
    return linesOf(datasetOf(sweepsNamed(names)));
}

} // namespace

TEST_CASE("a word of a file's name splits the series and names its parts", "[core]")
{
    CHECK(linesNamed({"base_c{0}.json", "tuned_c{0}.json"}) == "base: 3x1; tuned: 3x1");
    CHECK(linesNamed({"a_{0}.json", "b_{0}.json"}) == "a: 3x1; b: 3x1");
    CHECK(linesNamed({"lark_70b_{0}.json", "lark_405b_{0}.json"}) == "70b: 3x1; 405b: 3x1");
    CHECK(linesNamed({"seqs_64_n{1}.json", "seqs_256_n{1}.json"}) == "seqs_64: 3x1; seqs_256: 3x1");
    CHECK(linesNamed({"rank_r8_c{0}.json", "rank_r64_c{0}.json"}) == "r8: 3x1; r64: 3x1");
    CHECK(linesNamed({"x_c{0}_1.json", "x_c{0}_2.json"}) == "1: 3x1; 2: 3x1");
    CHECK(linesNamed({"deepseek-r1_c{0}.json", "deepseek-v3_c{0}.json"}) == "r1: 3x1; v3: 3x1");
    CHECK(linesNamed({"old_c{0}_r1.json", "old_c{0}_r2.json", "new_c{0}_r1.json", "new_c{0}_r2.json"}) ==
          "new: 3x2; old: 3x2");
}

TEST_CASE("run numbers, time stamps, job ids and what follows the load split nothing", "[core]")
{
    CHECK(linesNamed({"x_c{0}_r1.json", "x_c{0}_r2.json", "x_c{0}_r3.json"}) == "all: 3x3");
    CHECK(linesNamed({"x_c{0}.json", "x_c{0}_rep2.json"}) == "all: 3x2");
    CHECK(linesNamed({"x_c{0}_1.json", "x_c{0}_2.json", "x_c{0}_3.json"}) == "all: 3x3");
    CHECK(linesNamed({"x-20260301-1000{2}.json", "x-2026-03-01T11-00-{2}.json"}) == "all: 3x2");
    CHECK(linesNamed({"slurm-4821{2}.json", "slurm-4833{2}.json"}) == "all: 3x2");
    CHECK(linesNamed({"bs{0}_np{1}.json"}) == "all: 3x1");
    CHECK(linesNamed({"bs{0}/result.json"}) == "all: 3x1");
    CHECK(linesNamed({"20260301-1000{2}/result.json"}) == "all: 3x1");
    CHECK(linesNamed({"x_r1/c{0}.json", "x_r2/c{0}.json"}) == "x: 3x2");
    CHECK(linesNamed({"base/np{1}/result.json", "tuned/np{1}/result.json"}) == "base: 3x1; tuned: 3x1");
    CHECK(linesOf(datasetOf({{"all/low.json", runAt(4)}, {"all/high.json", runAt(64)}})) == "all: 2x1");
}

TEST_CASE("a number that differs but makes no curves keeps runs from pooling", "[core]")
{
    CHECK(linesNamed({"c{0}_n{0}.json", "c{0}_n{1}.json"}) == "all: 6x1");
    Files files = sweepsNamed({"c{0}_r1.json"});
    files["all/c4_r2.json"] = runAt(
        4,
        {{"completed", "10"}, {"num_prompts", "10"}, {"total_input_tokens", "10000"}, {"total_output_tokens", "2000"}});
    CHECK(linesOf(datasetOf(files)) == "all: 4x1");
}

TEST_CASE("whatever else the names hold, each set-up is one curve and no two are pooled", "[core]")
{
    const unsigned seed = GENERATE(range(0U, 30U));
    std::seed_seq sequence{seed};
    std::mt19937 random(sequence);
    std::vector<std::string> setUps{"eager", "graphs", "chunk512", "chunk8192", "kv_fp8e5",
                                    "8b",    "70b",    "v0.9.1",   "v0.10.0"};
    std::ranges::shuffle(setUps, random);
    setUps.resize(2 + random() % 3);
    const std::size_t repeats = 1 + random() % 3;
    std::vector<std::string> parts{"SETUP", std::array{"c{0}", "{0}users", "bs{0}", "n{1}"}.at(random() % 4),
                                   std::array{"rN", "runN", "trial_N", "20260301-10N0{2}"}.at(random() % 4), "finch"};
    std::ranges::shuffle(parts, random);
    std::vector<std::string> names;
    for (const std::string& setUp : setUps) {
        for (std::size_t repeat = 1; repeat <= repeats; ++repeat) {
            names.push_back(replaced(replaced(join(parts, "_"), "SETUP", setUp), "N", std::to_string(repeat)) +
                            ".json");
        }
    }
    const std::string lines = linesNamed(names);
    INFO(names.front() << " gives " << lines);
    REQUIRE(split(lines, ";").size() == setUps.size());
    for (const std::string_view line : split(lines, ";")) {
        CHECK(line.ends_with(fmt::format(": 3x{}", repeats)));
    }
}

TEST_CASE("metadata, settings and columns that are not read split a series", "[core]")
{
    const auto twoSweeps = [](const std::string& key, const std::string& one, const std::string& other) {
        return linesOf(datasetOf({{"all/r.jsonl", runAt(4, {{key, one}}) + runAt(16, {{key, one}}) +
                                                      runAt(4, {{key, other}}) + runAt(16, {{key, other}})}}));
    };
    CHECK(twoSweeps("scheduler", str("fair"), str("fifo")) == "scheduler=fair: 2x1; scheduler=fifo: 2x1");
    CHECK(twoSweeps("run_name", str("eager_1"), str("graphs_1")) == "run_name=eager_1: 2x1; run_name=graphs_1: 2x1");
    CHECK(twoSweeps("max_num_seqs", "64", "256") == "max_num_seqs=64: 2x1; max_num_seqs=256: 2x1");
    CHECK(twoSweeps("backend", str("openai"), str("vllm")) == "backend=openai: 2x1; backend=vllm: 2x1");
    CHECK(twoSweeps("seed", "1", "2") == "all: 2x2");
    CHECK(twoSweeps("avg_power", "300", "350") == "all: 2x2");
    CHECK_THAT(twoSweeps("api_key", str("hunter2"), str("hunter3")), !holds("hunter"));

    const auto sheet = [](const std::string& heading, const std::string& one, const std::string& other) {
        return linesOf(datasetOf(
            {{"all/r.csv", fmt::format("concurrency,output tok/s,median TPOT "
                                       "(ms),{0}\n4,400,14,{1}\n16,1600,26,{1}\n4,410,13,{2}\n16,1610,25,{2}\n",
                                       heading, one, other)}}));
    };
    CHECK(sheet("Max num seqs", "64", "256") == "max_num_seqs=64: 2x1; max_num_seqs=256: 2x1");
    CHECK(sheet("notes", "split", "together") == "notes=split: 2x1; notes=together: 2x1");
    CHECK(sheet("gpu_memory_utilization", "0.9", "0.95") ==
          "gpu_memory_utilization=0.9: 2x1; gpu_memory_utilization=0.95: 2x1");
    CHECK(sheet("trial", "1", "2") == "all: 2x2");
    CHECK(sheet("memory (GB)", "71.37", "71.42") == "all: 2x2");
}

TEST_CASE("what a sheet tells apart stays apart once it is merged with its raw files", "[core]")
{
    Files files{
        {"all/sheet.csv", "max_concurrency,output_throughput,total_token_throughput,median_tpot_ms,disaggregated\n"}};
    for (const int day : {1, 2}) {
        for (const int load : {4, 16}) {
            const Members figures{{"output_throughput", fmt::format("{}.1234", 100 * load + day)},
                                  {"total_token_throughput", fmt::format("{}.5678", 600 * load + day)},
                                  {"median_tpot_ms", fmt::format("{}.912", load + day)},
                                  {"date", str(fmt::format("2026030{}-1000{:02}", day, load))}};
            files[fmt::format("all/raw/{}.json", figures.at("date").substr(1, 15))] = runAt(load, figures);
            files["all/sheet.csv"] +=
                fmt::format("{},{},{},{},{}\n", load, figures.at("output_throughput"),
                            figures.at("total_token_throughput"), figures.at("median_tpot_ms"), day == 1);
        }
    }
    const Dataset dataset = datasetOf(files);
    CHECK(dataset.points.size() == 4);
    CHECK(linesOf(dataset) == "disaggregated=false: 2x1; disaggregated=true: 2x1");
}

TEST_CASE("a heading holds for all the blocks under it, however long it is", "[core]")
{
    const auto at = [](int load, int tput) {
        return "```\n# warm it up\n" +
               vllmBlock({{"Maximum request concurrency", std::to_string(load)},
                          {"Output token throughput (tok/s)", std::to_string(tput)}}) +
               "```\n";
    };
    const std::string same = "Test of the very same model on the very same machine, as it was set up for ";
    const Dataset dataset =
        datasetOf({{"all/notes.md", "# Tuning\n## " + same + "latency\n### 4 users\n" + at(4, 400) + "### 8 users\n" +
                                        at(8, 800) + "## " + same + "batches\n### 4 users\n" + at(4, 500) +
                                        "### 8 users\n" + at(8, 900)}});
    CHECK(linesOf(dataset) == "batches: 2x1; latency: 2x1");
    CHECK(std::ranges::count(dataset.checks, "noisy-repeats", &Finding::rule) == 0);

    const std::string block = vllmBlock({{"Output token throughput (tok/s)", "1001.00"}});
    CHECK(linesOf(datasetOf({{"all/r1.log", "Traceback (most recent call last):\n" + block},
                             {"all/r2.log", vllmBlock()}})) == "all: 1x2");
}

TEST_CASE("a model has one panel however its path is spelled, and another model has its own", "[core]")
{
    const auto served = [](int load, const std::string& model) { return runAt(load, {{"model_id", str(model)}}); };
    const Dataset dataset = datasetOf({{"r.jsonl", served(1, "/models/wren-1.7b/") + served(2, "acme/Wren-1.7B") +
                                                       served(4, "acme_Wren-1.7B") + served(8, "acme/Wren-17B")}});
    std::vector<std::string> models;
    std::ranges::transform(dataset.points, std::back_inserter(models),
                           [](const Point& point) { return point.label(Label::Model).text(); });
    CHECK(join(models, " ") == "acme/Wren-1.7B acme/Wren-1.7B acme/Wren-1.7B acme/Wren-17B");
}

TEST_CASE("a sweep that draws its requests from a dataset has one panel", "[core]")
{
    const auto drawn = [](int load, int input, int output) {
        return runAt(load,
                     {{"total_input_tokens", std::to_string(input)}, {"total_output_tokens", std::to_string(output)}});
    };
    CHECK(linesOf(datasetOf({{"all/r.jsonl", drawn(4, 19'011, 18'233) + drawn(16, 24'817, 20'149) +
                                                 drawn(64, 22'203, 21'377)}})) == "all: 3x1");
    CHECK(linesOf(datasetOf({{"all/r.jsonl", drawn(4, 19'011, 18'233) + drawn(4, 24'817, 20'149)}})) ==
          "all: 1x1 | all: 1x1");
    CHECK(linesOf(datasetOf({{"all/r.jsonl", drawn(4, 20'000, 20'000) + drawn(16, 24'000, 20'000)}})) ==
          "all: 1x1 | all: 1x1");
}

TEST_CASE("deployments of different size share a front only on an axis that allows for size", "[core]")
{
    const auto row = [](int tp, int load) {
        return rowAt(100.0 / load, 100.0 * load + tp, load,
                     {{"tp", std::to_string(tp)},
                      {"avg_power_w", "500"},
                      {"power_valid", "1"},
                      {"power_metric_schema_version", "2"}});
    };
    const Dataset dataset = datasetOf({{"a.json", array({row(4, 4), row(4, 8), row(8, 4), row(8, 8)})}});
    CHECK(linesOf(dataset, {{}, Metric::JoulesPerTotalToken}) == "H200 vllm FP8: 4x1");
    CHECK(linesOf(dataset) == "H200 vllm FP8: 4x1");
    CHECK(linesOf(dataset, {{}, Metric::CostPerMtok}) == "H200 vllm FP8: 4x1");
    CHECK(linesOf(dataset, {{}, Metric::TotalTput}) == "H200 vllm FP8 4 GPUs: 2x1; H200 vllm FP8 8 GPUs: 2x1");
    CHECK(linesNamed({"tp2_c{0}.json", "tp4_c{0}.json"}) == "TP2: 3x1; TP4: 3x1");
    CHECK(linesNamed({"b200x2_c{0}.json", "b200x4_c{0}.json"}) == "B200 2 GPUs: 3x1; B200 4 GPUs: 3x1");
}

TEST_CASE("against a load, every point is joined, and the line never overshoots a peak", "[core]")
{
    const Dataset dataset =
        datasetOf({{"a.json", array({rowAt(90, 100, 1), rowAt(50, 900, 16), rowAt(10, 700, 256)})}});
    const Panel panel = computeFronts(groupIntoPanels(everyPoint(dataset)).at(0),
                                      {Metric::Concurrency, Metric::TotalTputPerGpu}, defaultSeriesFields());
    const Front& line = panel.series.at(0).front;
    REQUIRE(line.best.size() == 3);
    for (const double x : {10.0, 15.0, 17.0, 30.0}) {
        CHECK(orNan(heightAt(line, x)) < 900);
    }
    CHECK(bestMeeting(line, 1)->x == 16);
}

TEST_CASE("hardware and its count are read from names as people write them", "[core]")
{
    const auto machineOf = [](const std::string& path, const Members& changes = {}) {
        const Point point = pointOf(vllmResult(changes), path);
        const Origin* origin = originOf(point, Label::Hardware);
        CHECK((origin == nullptr || origin->isInferred()));
        return textOf(point, Label::Hardware) + " " + textOf(point, Metric::Gpus);
    };
    CHECK(machineOf("b200x4.json") == "b200 4");
    CHECK(machineOf("finch_8xH100_c8.json") == "h100 8");
    CHECK(machineOf("rtx5090_x_2_finch.json") == "rtx5090 2");
    CHECK(machineOf("pro6000.json") == "rtx6000pro ");
    CHECK(machineOf("RTX-PRO-6000-x8.json") == "rtx6000pro 8");
    CHECK(machineOf("2x8xH200/c8.json") == "h200 16");
    CHECK(machineOf("A100-SXM4-80GB_x4.json") == "a100 4");
    CHECK(machineOf("4xL4.json") == "l4 4");
    CHECK(machineOf("finch_t4_1024x128.json") == " ");
    CHECK(machineOf("h100_vs_a100/c8.json") == " ");
    CHECK(machineOf("8xH100/finch_tp2.json") == "h100 ");
    CHECK(machineOf("8xH100/c8.json", {{"gpus", "2"}}) == "h100 2");
}

TEST_CASE("a field that is read later, or a tag, changes no id", "[core]")
{
    const Point more = pointOf(vllmResult({{"gpu_name", str("2x H100")}, {"tp", "2"}, {"scheduler", str("fair")}}));
    CHECK(textOf(more, Label::Hardware) + textOf(more, Label::Topology) + textOf(more, TagKey{Symbol("scheduler")}) ==
          "h100TP2fair");
    CHECK(more.id == pointOf(vllmResult()).id);
}

TEST_CASE("runs without lengths are no repeats where their throughputs imply two workloads", "[core]")
{
    const auto sheetOf = [](int tokens) {
        return fmt::format("concurrency,request_throughput,total_token_throughput,p50_tpot_ms\n"
                           "4,2,{},10\n16,6,{},20\n",
                           2 * tokens, 6 * tokens);
    };
    const auto linesWith = [&sheetOf](int tokens) {
        return linesOf(datasetOf({{"a/20260301_1004.csv", sheetOf(256)}, {"a/20260301_1130.csv", sheetOf(tokens)}}));
    };
    CHECK_THAT(linesWith(768), holds("tokens_per_request=256: 2x1") && holds("tokens_per_request=768: 2x1"));
    CHECK_THAT(linesWith(280), holds(": 2x2"));
}

} // namespace sweepscope::test
