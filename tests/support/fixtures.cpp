#include "tests/support/fixtures.h"

#include "core/readers/result_file.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <stdexcept>

namespace sweepscope::test {

std::string object(Members members, const Members& changes)
{
    for (const auto& [key, value] : changes) {
        members[key] = value;
    }
    std::vector<std::string> parts;
    for (const auto& [key, value] : members) {
        if (!value.empty()) {
            parts.push_back(str(key) + ": " + value);
        }
    }
    return "{" + join(parts, ", ") + "}";
}

std::string array(const std::vector<std::string>& elements)
{
    return "[\n" + join(elements, ",\n") + "\n]\n";
}

std::string str(std::string_view text)
{
    return fmt::format("\"{}\"", text);
}

std::string aggregateRow(const Members& changes)
{
    return object({{"hw", str("h200")},
                   {"conc", "16"},
                   {"model", str("acme/Finch-9B-FP8")},
                   {"infmax_model_prefix", str("finch")},
                   {"framework", str("vllm")},
                   {"precision", str("fp8")},
                   {"spec_decoding", str("none")},
                   {"isl", "1024"},
                   {"osl", "1024"},
                   {"is_multinode", "false"},
                   {"tp", "4"},
                   {"ep", "4"},
                   {"dp_attention", str("false")},
                   {"tput_per_gpu", "1000"},
                   {"output_tput_per_gpu", "400"},
                   {"input_tput_per_gpu", "600"},
                   {"median_ttft", "0.25"},
                   {"median_tpot", "0.02"},
                   {"p99_tpot", "0.04"},
                   {"p99.9_tpot", "0.08"},
                   {"std_tpot", "0.003"},
                   {"median_itl", "0.2"},
                   {"median_e2el", "20"}},
                  changes);
}

std::string rowAt(double interactivity, double tputPerGpu, int concurrency, Members changes)
{
    changes.insert({{"median_tpot", exact(1 / interactivity)},
                    {"tput_per_gpu", exact(tputPerGpu)},
                    {"output_tput_per_gpu", exact(tputPerGpu / 2)},
                    {"input_tput_per_gpu", exact(tputPerGpu / 2)},
                    {"median_e2el", ""},
                    {"conc", std::to_string(concurrency)}});
    return aggregateRow(changes);
}

std::string apiRow(const Members& changes, const Members& metricChanges)
{
    const std::string metrics = object({{"tput_per_gpu", "1000"},
                                        {"output_tput_per_gpu", "400"},
                                        {"input_tput_per_gpu", "600"},
                                        {"median_tpot", "0.02"},
                                        {"median_itl", "0.2"}},
                                       metricChanges);
    return object({{"hardware", str("b200")},
                   {"framework", str("trt")},
                   {"model", str("finch")},
                   {"precision", str("fp4")},
                   {"spec_method", str("none")},
                   {"disagg", "false"},
                   {"is_multinode", "false"},
                   {"prefill_tp", "8"},
                   {"prefill_ep", "8"},
                   {"prefill_num_workers", "0"},
                   {"decode_tp", "8"},
                   {"decode_ep", "8"},
                   {"decode_num_workers", "0"},
                   {"num_prefill_gpu", "64"},
                   {"num_decode_gpu", "64"},
                   {"isl", "1024"},
                   {"osl", "1024"},
                   {"conc", "16"},
                   {"date", str("2026-03-01")},
                   {"image", "null"},
                   {"metrics", metrics}},
                  changes);
}

std::string vllmResult(const Members& changes)
{
    return object({{"date", str("20260301-120000")},
                   {"backend", str("vllm")},
                   {"model_id", str("acme/Finch-9B")},
                   {"num_prompts", "100"},
                   {"request_rate", str("inf")},
                   {"max_concurrency", "8"},
                   {"max_concurrent_requests", "13"},
                   {"completed", "100"},
                   {"total_input_tokens", "100000"},
                   {"total_output_tokens", "20000"},
                   {"request_throughput", "5"},
                   {"output_throughput", "1000"},
                   {"total_token_throughput", "6000"},
                   {"median_ttft_ms", "120"},
                   {"mean_tpot_ms", "26"},
                   {"median_tpot_ms", "25"},
                   {"median_itl_ms", "24"}},
                  changes);
}

std::string sglangResult(const Members& changes)
{
    return object({{"backend", str("sglang")},
                   {"dataset_name", str("random")},
                   {"request_rate", "Infinity"},
                   {"max_concurrency", "32"},
                   {"concurrency", "27.4"},
                   {"random_input_len", "512"},
                   {"random_output_len", "64"},
                   {"random_range_ratio", "1.0"},
                   {"completed", "10"},
                   {"total_input_tokens", "5120"},
                   {"total_output_tokens", "640"},
                   {"total_output_tokens_retokenized", "600"},
                   {"input_throughput", "800"},
                   {"output_throughput", "100"},
                   {"median_e2e_latency_ms", "900"},
                   {"median_tpot_ms", "10"}},
                  changes);
}

Dataset datasetOf(const Files& files, const std::vector<std::string>& assignments)
{
    Dataset dataset;
    if (!dataset.hardware.overlay("source: Test prices\nhardware: {h200: {usd_per_gpu_hour: 3.6, kw_per_gpu: 2}}",
                                  "p.yaml")) {
        throw std::runtime_error("the prices were refused");
    }
    const auto tree = std::make_shared<MemoryTree>(files);
    Progress progress;
    Completion completion;
    for (const auto& [path, text] : files) {
        const FileResults results =
            readResults(std::make_shared<SourceFile>(SourceFile{tree, path, path}), text, progress);
        dataset.points.insert(dataset.points.end(), results.points.begin(), results.points.end());
        std::ranges::copy(results.evals, std::back_inserter(dataset.evals));
        std::ranges::copy(results.evalSubjects, std::back_inserter(completion.evalSubjects));
        std::ranges::copy(results.powerLogs, std::back_inserter(completion.powerLogs));
        std::ranges::copy(results.notices, std::back_inserter(dataset.notices));
        dataset.problems.insert(dataset.problems.end(), results.problems.begin(), results.problems.end());
        dataset.questions.insert(dataset.questions.end(), results.questions.begin(), results.questions.end());
    }

    for (const std::string& text : assignments) {
        completion.assignments.push_back(Assignment::parse(text).value());
    }
    completePoints(dataset, std::move(completion));
    return dataset;
}

Point pointOf(const std::string& text, const std::string& path)
{
    const Dataset dataset = datasetOf({{path, text}});
    if (dataset.points.size() != 1 || !dataset.problems.empty()) {
        throw std::runtime_error(dataset.problems.empty() ? "not one point" : describe(dataset.problems.front()));
    }
    return dataset.points.front();
}

PointList everyPoint(const Dataset& dataset)
{
    PointList points;
    for (const Point& point : dataset.points) {
        points.push_back(&point);
    }
    return points;
}

} // namespace sweepscope::test
