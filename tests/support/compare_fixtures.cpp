#include "tests/support/compare_fixtures.h"

#include <fmt/format.h>

#include <stdexcept>

namespace sweepscope::test {
namespace {

struct Timing {
    double ttft;
    double tpot;
    double e2e;
    double outputTput;

    Timing(int concurrency, double speed, double tokens)
        : ttft(0.2 / speed),
          tpot((0.01 + 0.0002 * concurrency) / speed),
          e2e(ttft + tpot * (tokens - 1)),
          outputTput(concurrency * tokens / e2e)
    {
    }
};

Members metricsOf(int concurrency, double speed, double gpus)
{
    const Timing timing(concurrency, speed, 922);
    const double output = timing.outputTput / gpus;
    return {{"tput_per_gpu", exact(2 * output)},
            {"output_tput_per_gpu", exact(output)},
            {"input_tput_per_gpu", exact(output)},
            {"median_ttft", exact(timing.ttft)},
            {"median_tpot", exact(timing.tpot)},
            {"median_e2el", exact(timing.e2e)},
            {"p99_tpot", ""},
            {"median_itl", ""}};
}

} // namespace

std::string soundRow(int concurrency, double speed, Members changes)
{
    changes.merge(metricsOf(concurrency, speed, changes.contains("tp") ? std::stod(changes.at("tp")) : 4));
    changes.emplace("conc", std::to_string(concurrency));
    return aggregateRow(changes);
}

std::string soundApiRow(int concurrency, const std::string& date, double speed, Members changes)
{
    changes.insert({{"conc", std::to_string(concurrency)}, {"date", str(date)}});
    return apiRow(changes, metricsOf(concurrency, speed, 8));
}

std::string soundSweep(int points, double speed, const Members& changes)
{
    std::vector<std::string> rows;
    rows.reserve(static_cast<std::size_t>(points));
    for (int i = 0; i < points; ++i) {
        rows.push_back(soundRow(i < 8 ? 1 << i : 32 * i, speed, changes));
    }
    return array(rows);
}

std::string soundResult(int concurrency, double speed, Members changes)
{
    const Timing timing(concurrency, speed, 200);
    changes.insert({{"max_concurrency", std::to_string(concurrency)},
                    {"isl", "1000"},
                    {"osl", "200"},
                    {"gpus", "1"},
                    {"request_throughput", exact(timing.outputTput / 200)},
                    {"output_throughput", exact(timing.outputTput)},
                    {"total_token_throughput", exact(6 * timing.outputTput)},
                    {"mean_ttft_ms", exact(1000 * timing.ttft)},
                    {"median_ttft_ms", exact(1000 * timing.ttft)},
                    {"mean_tpot_ms", exact(1000 * timing.tpot)},
                    {"median_tpot_ms", exact(1000 * timing.tpot)},
                    {"mean_e2el_ms", exact(1000 * timing.e2e)},
                    {"median_itl_ms", ""}});
    return vllmResult(changes);
}

std::string armRow(const std::string& spec, int concurrency, double outputTput, double ttftSeconds,
                   const std::string& specDecode)
{
    return object(
        {{"scenario_type", str("agentic-replay")},
         {"hw", str("h200")},
         {"model", str("acme/Finch-9B")},
         {"framework", str("vllm")},
         {"tp", "4"},
         {"conc", std::to_string(concurrency)},
         {"spec_decoding", spec.empty() ? "" : str(spec)},
         {"num_requests_successful", "200"},
         {"spec_decode", specDecode},
         {"request_metrics", fmt::format(R"({{"throughput": {{"output": {{"tokens_per_second": {}}}}}, )"
                                         R"("latency": {{"ttft": {{"p50": {}}}, "tpot": {{"mean": 0.02}}}}}})",
                                         outputTput, ttftSeconds)}});
}

Compared::Compared(const Files& ofBase, const Files& ofCandidate, const CompareOptions& options, const Files& history)
    : base(datasetOf(ofBase)), candidate(datasetOf(ofCandidate))
{
    const Dataset past = datasetOf(history);
    result = compare({"base", &base, everyPoint(base)}, {"candidate", &candidate, everyPoint(candidate)}, options,
                     everyPoint(past));
}

Compared::Compared(const std::string& ofBase, const std::string& ofCandidate, const CompareOptions& options)
    : Compared(Files{{"old/a.json", ofBase}}, Files{{"new/a.json", ofCandidate}}, options)
{
}

const Delta& Compared::delta(Metric metric) const
{
    const Delta* found = result.pairs.at(0).find(metric);
    if (!found) {
        throw std::runtime_error("no delta of " + std::string(info(metric).name));
    }
    return *found;
}

CompareOptions ignoring(const std::string& field)
{
    CompareOptions options;
    if (!options.ignored.add(field)) {
        throw std::runtime_error("cannot ignore " + field);
    }
    return options;
}

CompareOptions withThreshold(const std::string& text)
{
    CompareOptions options;
    if (!options.thresholds.add(text)) {
        throw std::runtime_error("no threshold: " + text);
    }
    return options;
}

} // namespace sweepscope::test
