#include "tests/support/text_fixtures.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>

namespace sweepscope::test {

std::string vllmBlock(const Members& changes)
{
    const std::vector<std::pair<std::string, std::string>> rows{
        {"Successful requests", "100"},
        {"Failed requests", "0"},
        {"Maximum request concurrency", "8"},
        {"Benchmark duration (s)", "20.00"},
        {"Total input tokens", "100000"},
        {"Total generated tokens", "20000"},
        {"Request throughput (req/s)", "5.00"},
        {"Output token throughput (tok/s)", "1000.00"},
        {"Peak output token throughput (tok/s)", "1500.00"},
        {"Peak concurrent requests", "13.00"},
        {"Total Token throughput (tok/s)", "6000.00"},
        {"---------------Time to First Token----------------", ""},
        {"Mean TTFT (ms)", "120.37"},
        {"Median TTFT (ms)", "100.12"},
        {"P99 TTFT (ms)", "400.88"},
        {"-----Time per Output Token (excl. 1st token)------", ""},
        {"Mean TPOT (ms)", "26.41"},
        {"Median TPOT (ms)", "25.00"}};
    std::string text = "============ Serving Benchmark Result ============\n";
    for (const auto& [label, usual] : rows) {
        const std::string& value = changes.contains(label) ? changes.at(label) : usual;
        if (!value.empty()) {
            text += fmt::format("{:<41}{:<10}\n", label + ":", value);
        } else if (label.starts_with('-')) {
            text += label + "\n";
        }
    }
    return text + "==================================================\n";
}

std::string sglangBlock(const std::string& totalTput)
{
    return R"(============ Serving Benchmark Result ============
Backend: sglang-oai
Traffic request rate: inf
Max request concurrency: 4
Successful requests: 20
Total input tokens: 81920
Total generated tokens: 20
Total generated tokens (retokenized): 7
Total token throughput (tok/s): )" +
           totalTput + R"(
Concurrency: 3.71
----------------End-to-End Latency----------------
Median E2E Latency (ms): 1990.50
Mean TTFT (ms): 1850.25
Mean TPOT (ms): 0.00
Median TPOT (ms): -0.00
==================================================
)";
}

std::string aiperfSummary(const Members& changes)
{
    return object(
        {{"time_to_first_token", R"({"unit": "ms", "avg": 30.083333333333332, "p50": 20.0, "p90": 52.2})"},
         {"inter_token_latency", R"({"unit": "us", "avg": 5333.333333333333, "p50": 5000.0})"},
         {"request_latency", R"({"unit": "sec", "avg": 1.5, "p50": 1.5})"},
         {"request_count", R"({"unit": "requests", "avg": 3.0})"},
         {"error_request_count", R"({"unit": "requests", "avg": 1.0})"},
         {"request_throughput", R"({"unit": "requests/sec", "avg": 0.7501234})"},
         {"output_token_throughput", R"({"unit": "tokens/sec", "avg": 150.02468})"},
         {"output_token_throughput_per_user", R"({"unit": "tokens/sec/user", "avg": 190.0})"},
         {"input_sequence_length", R"({"unit": "tokens", "avg": 500.0})"},
         {"input_config",
          R"({"endpoint": {"model_names": ["acme/finch"], "api_key": "hush-hush"}, "loadgen": {"concurrency": 2},
                                       "input": {"prompt": {"input_tokens": {"mean": 500}, "output_tokens": {"mean": 200}}}})"},
         {"start_time", str("2026-03-04T10:00:00")},
         {"was_cancelled", "false"}},
        changes);
}

std::string aiperfCsv()
{
    return "Metric,avg,min,p90,p50\r\n"
           "Inter Token Latency (ms),5.33,4.00,,5.00\r\n"
           "Request Latency (ms),\"1,500.00\",\"1,000.00\",,\"1,500.00\"\r\n"
           "Time To First Token (ms),30.08,10.00,52.20,20.00\r\n"
           "\r\n"
           "Metric,Value\r\n"
           "Output Token Throughput (tokens/sec),150.02\r\n"
           "Request Count,3.00\r\n"
           "Benchmark Duration (sec),4.00\r\n"
           "\r\n"
           "Endpoint,GPU_Index,Metric,avg\r\n"
           "localhost:9400,0,GPU Power Usage (W),310\r\n";
}

std::string aiperfRequests()
{
    const auto request = [](const char* phase, int second, double ttft, double tpot, double latency) {
        return fmt::format(
            R"({{"metadata": {{"x_request_id": "id-{}", "benchmark_phase": "{}", "request_start_ns": {}000000001}}, )"
            R"("metrics": {{"time_to_first_token": {{"value": {}, "unit": "ms"}}, "inter_token_latency": {{"value": {}, "unit": "ms"}}, )"
            R"("request_latency": {{"value": {}, "unit": "ms"}}, "output_sequence_length": {{"value": 200, "unit": "tokens"}}}}, "error": null}})"
            "\n",
            second, phase, 1772618400 + second, ttft, tpot, latency);
    };
    return request("warmup", -9, 900, 90, 9000) + request("profiling", 0, 10, 4, 1000) +
           request("profiling", 1, 20, 5, 1500) +
           R"({"metadata": {"credit_phase": "profiling"}, "metrics": {}, "error": {"message": "cut off"}})"
           "\n" +
           request("profiling", 2, 60.25, 7, 2000);
}

std::string openInferPage()
{
    return R"(# Finch: OpenInfer and vLLM

Run on 2026-05-06.

| Field | Value |
| --- | --- |
| Model path | `models/Finch` |
| HTTP shape | `input_len=32`, `output_len=48`, `num_prompts=16` |
| GPU | 2x NVIDIA H100 PCIe, compute capability 9.0 |

## Correctness Gate

| Step | Result | Evidence |
| --- | --- | --- |
| Dump | Passed | 3 cases |
| Compare | Passed | `classification=exact`, warnings `[]` |

## Direct Diagnostic Batch

| Backend | Batch | Result | TPOT ms | Output tok/s |
| --- | ---: | --- | ---: | ---: |
| NCCL | 1 | passed | 10.000 | 100.000 |
| NCCL | 4 | passed | 20.000 | 200.000 |

## HTTP Concurrency Pressure

| Engine | Max concurrency | Repeats | Completed | Failed/timeouts | TTFT ms | TPOT ms | Output tok/s | Noisy |
| --- | ---: | ---: | --- | --- | ---: | ---: | ---: | --- |
| OpenInfer NCCL | 1 | 3 | `16,16,16` | `0/0` | 90.000 (85.000-95.000) | 20.000 (19.000-25.000) | 40.000 (38.000-41.000) | true |
| OpenInfer NCCL | 4 | 3 | `16,16,16` | `0/0` | 190.000 (185.000-195.000) | 80.000 (79.000-81.000) | 44.000 (43.000-45.000) | false |

| Engine | Result | Root evidence |
| --- | --- | --- |
| vLLM TP2 | server_start_failed | no kernel for `sm90` |

## Supplemental Validation

| Engine | Max concurrency | Repeats | Completed | Failed/timeouts | TTFT ms | TPOT ms | Output tok/s | Noisy |
| --- | ---: | ---: | --- | --- | ---: | ---: | ---: | --- |
| OpenInfer NCCL | 4 | 3 | `16,16,16` | `0/0` | 50.000 (49.000-51.000) | 10.000 (9.900-10.100) | 390.000 (389.000-391.000) | false |

## Trace Pass

| Engine | Max concurrency | Completed | Failed/timeouts | Output tok/s | active_set_size_max | decode_batch_size_max |
| --- | ---: | ---: | --- | ---: | ---: | ---: |
| OpenInfer NCCL | 4 | 8 | `0/0` | 42.000 | 4 | 3 |
)";
}

std::string archiveOf(ArchiveKind kind, const Files& members)
{
    std::string bytes;
    archive* writer = archive_write_new();
    archive_write_set_format_by_name(writer, std::array{"zip", "pax", "raw"}.at(static_cast<std::size_t>(kind)));
    if (kind != ArchiveKind::Zip) {
        archive_write_add_filter_gzip(writer);
    }
    archive_write_set_bytes_in_last_block(writer, 1);
    const auto append = [](archive*, void* out, const void* data, std::size_t size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
        return static_cast<la_ssize_t>(size);
    };
    archive_write_open(writer, &bytes, nullptr, append, nullptr);
    for (const auto& [name, text] : members) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, std::ssize(text));
        archive_write_header(writer, entry);
        archive_write_data(writer, text.data(), text.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes;
}

std::string settingOf(const Point& point, std::string_view name)
{
    const auto found = std::ranges::find(point.settings, Symbol(name), &Setting::name);
    return found == point.settings.end() ? "" : found->value.text();
}

} // namespace sweepscope::test
