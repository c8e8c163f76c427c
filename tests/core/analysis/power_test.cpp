#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/eval_fixtures.h"
#include "tests/support/text_fixtures.h"

#include <fmt/format.h>

namespace sweepscope::test {
namespace {

/// 12:00:00 on the day of nvidiaLog, in UTC.
constexpr int noon = 1'772'366'400;

Dataset withLog(const std::string& log, const std::string& gpus, const std::string& result = timedResult())
{
    return datasetOf({{"run/result.json", result}, {"run/gpu.csv", log}},
                     gpus.empty() ? std::vector<std::string>() : std::vector{"gpus=" + gpus});
}

std::string withoutLines(const std::string& text, std::string_view part)
{
    std::string kept;
    for (const std::string_view line : split(text, "\n")) {
        kept += contains(line, part) ? "" : std::string(line) + "\n";
    }
    return kept;
}

} // namespace

TEST_CASE("a row's power is read unless it is invalid, newer or no number", "[core]")
{
    const Members power{{"avg_power_w", "600"}, {"joules_per_output_token", "1.5"}};
    const Point point = pointOf(apiRow({}, power));
    CHECK(figure(point, Metric::GpuPower) == 600);
    CHECK(figure(point, Metric::JoulesPerOutputToken) == 1.5);
    CHECK(figure(point, Metric::JoulesPerTotalToken) == about(0.6));
    CHECK(point.id == pointOf(apiRow()).id);

    Members bad = GENERATE(Members{{"power_valid", "0"}}, Members{{"power_metric_schema_version", "3"}},
                           Members{{"avg_power_w", str("hot")}});
    bad.insert(power.begin(), power.end());
    const Dataset dataset = datasetOf({{"rows.json", apiRow({}, bad)}});
    CHECK(figure(dataset.points.at(0), Metric::TotalTputPerGpu) == 1000);
    CHECK(!dataset.points[0].figures.has(Metric::JoulesPerOutputToken));
    CHECK_THAT(dataset.notices.at(0), holds("rows.json:1: no power is given"));
}

TEST_CASE("an unversioned disaggregated row's joules are those of its decode GPUs", "[core]")
{
    const Members roles{
        {"disagg", "true"}, {"is_multinode", "true"}, {"num_prefill_gpu", "4"}, {"num_decode_gpu", "12"}};
    Members power{{"avg_power_w", "600"}, {"joules_per_output_token", "1.1"}};
    const Point old = pointOf(apiRow(roles, power));
    CHECK(figure(old, Metric::DecodeJoulesPerOutputToken) == 1.1);
    CHECK(figure(old, Metric::JoulesPerOutputToken) == about(600.0 / 400));
    power["power_metric_schema_version"] = "2";
    CHECK(figure(pointOf(apiRow(roles, power)), Metric::JoulesPerOutputToken) == 1.1);
}

TEST_CASE("a log gives the power of the GPUs that serve, over the run alone", "[core]")
{
    const Dataset dataset = withLog(nvidiaLog({70, 400, 70, 500}) + "2026/03/01 12:01:01.250, 0, 7", "2");
    const Point& point = dataset.points.at(0);
    CHECK(figure(point, Metric::GpuPower) == about(450));
    CHECK(figure(point, Metric::JoulesPerOutputToken) == about(0.9));
    CHECK(figure(point, Metric::JoulesPerTotalToken) == about(0.15));
    CHECK(dataset.notices.empty());
}

TEST_CASE("amd-smi's log is integrated by trapezoids, with both ends interpolated", "[core]")
{
    std::string log = "'CTRL' + 'C' to stop watching output:\n";
    for (int second = -2; second <= 12; ++second) {
        log +=
            fmt::format("timestamp,gpu,vcn_activity,socket_power,power_management\n{},0,\"[0, 'N/A']\",{},ENABLED\n\n",
                        noon + second, 300 + 10 * second);
    }
    const std::string result = timedResult(
        {{"benchmark_start_time_unix", exact(noon + 0.5)}, {"benchmark_end_time_unix", exact(noon + 10.0)}});
    CHECK(figure(withLog(log, "1", result).points.at(0), Metric::GpuPower) == about(352.5));
}

TEST_CASE("a log without a zone is laid over the run by the client's own clock", "[core]")
{
    const std::string result = timedResult(
        {{"benchmark_start_time_unix", exact(noon - 19'860)}, {"benchmark_end_time_unix", exact(noon - 19'800)}});
    CHECK(figure(withLog(nvidiaLog({400}), "", result).points.at(0), Metric::GpuPower) == about(400));
}

TEST_CASE("where power cannot be told, the cause is named and the speed stays", "[core]")
{
    const std::string two = nvidiaLog({400, 500});
    const auto [log, gpus, result, cause] = GENERATE_COPY(table<std::string, std::string, std::string, std::string>({
        {two, "", timedResult(), "does not say how many served"},
        {two, "1", timedResult(), "which 1 of them served cannot be told"},
        {two, "4", timedResult(), "only 2 of its 4 GPUs"},
        {withoutLines(two, "11:59:3"), "2", timedResult(), "a gap of over 3 s"},
        {two, "2", timedResult({{"date", str("20260301-121500")}}), "no log beside it covers the whole run"},
        {two, "2", timedResult({{"duration", "5"}}), "too short"},
        {two, "2", sglangResult(), "does not say when it ran"},
        {replaced(two, "index", "fan.speed"), "1", timedResult(), "no index or uuid column"},
    }));
    const Dataset dataset = withLog(log, gpus, result);
    REQUIRE(dataset.points.size() == 1);
    CHECK(dataset.points[0].figures.has(Metric::OutputTput));
    CHECK(!dataset.points[0].figures.has(Metric::GpuPower));
    CHECK_THAT(dataset.notices.at(0), holds(cause));
    CHECK_THAT(dataset.points[0].notes.back().text(), holds(cause));
}

TEST_CASE("another folder's log is not taken, a copy counts once, and a bad line of a log is named", "[core]")
{
    const Dataset apart = datasetOf({{"a/result.json", timedResult()}, {"b/gpu.csv", nvidiaLog({400})}});
    CHECK(!apart.points.at(0).figures.has(Metric::GpuPower));

    const Dataset copied =
        datasetOf({{"result.json", timedResult()}, {"gpu.csv", nvidiaLog({400})}, {"gpu (1).csv", nvidiaLog({400})}});
    CHECK(figure(copied.points.at(0), Metric::TotalPower) == about(400));

    const Dataset damaged =
        withLog(replaced(nvidiaLog({400}), "11:58:01.250, 0, 70.00 W", "11:58:01.250, 0, lots"), "1");
    CHECK_THAT(damaged.notices.at(0), holds("run/gpu.csv:3: the power should be a number"));
    CHECK(figure(damaged.points.at(0), Metric::GpuPower) == about(400));
}

TEST_CASE("AIPerf's telemetry counts a GPU that two exporters list once", "[core]")
{
    const std::string gpu =
        R"({"gpus": {"gpu_0": {"gpu_uuid": "GPU-a", "metrics": {"nvidia_power_usage": {"avg": 130}}}}})";
    const Point point =
        pointOf(aiperfSummary({{"telemetry_data", object({{"endpoints", object({{"a", gpu}, {"b", gpu}})}})}}));
    CHECK(figure(point, Metric::TotalPower) == 130);
    CHECK(figure(point, Metric::JoulesPerOutputToken) == about(130 / figure(point, Metric::OutputTput)));
}

TEST_CASE("more joules a token are a regression, and more watts for more speed are not", "[core]")
{
    const auto sweep = [](double speed, const char* watts) { return soundSweep(5, speed, {{"avg_power_w", watts}}); };
    const Compared hotter(sweep(1, "500"), sweep(1, "650"));
    CHECK(hotter.verdict() == "regressed");
    CHECK_THAT(hotter.result.summary(), holds("energy per token +30.0% in 5 of 5 pairs"));
    CHECK(Compared(sweep(1, "500"), sweep(1.3, "650")).verdict() == "improved");
    CHECK(Compared(sweep(1, "500"), sweep(1, "525")).verdict() == "within-noise");
}

} // namespace sweepscope::test
