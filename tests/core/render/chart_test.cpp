#include "core/render/plot/chart.h"
#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace sweepscope::test {
namespace {

/// Twelve series: six frameworks on each of two kinds of hardware. The last framework has the most throughput.
Dataset crowded()
{
    std::vector<std::string> rows;
    for (const char* hardware : {"b200", "h200"}) {
        for (int i = 1; i <= 6; ++i) {
            rows.push_back(
                rowAt(50, 100 * i, 4, {{"hw", str(hardware)}, {"framework", str("engine" + std::to_string(i))}}));
        }
    }
    return datasetOf({{"a.json", array(rows)}});
}

std::string labelsOf(const AxisView& view, int most)
{
    std::vector<std::string> labels;
    for (const Tick& tick : roundTicks(view, most)) {
        labels.push_back(tick.label);
    }
    return join(labels, " ");
}

} // namespace

TEST_CASE("past ten series a chart shows one best front per hardware and precision, and says so", "[core]")
{
    const Dataset dataset = crowded();
    const Chart chart = buildChart(dataset, {});
    REQUIRE(chart.legend.size() == 2);
    CHECK(chart.legend[0].name == "B200 FP8");
    const Front& front = chart.panels.at(0).curves.at(0).front;
    CHECK(front.best.at(0).y == 600);
    CHECK(front.dominated.size() == 5);
    CHECK_THAT(chart.caveats.at(0).text, holds("best front across frameworks"));

    ChartOptions options;
    options.everySeries = true;
    CHECK(buildChart(dataset, options).legend.size() == 12);
}

TEST_CASE("a crowded chart draws no line from one precision to another", "[core]")
{
    std::vector<std::string> rows;
    for (int i = 1; i <= 12; ++i) {
        const Members labels{{"hw", str(i == 1 ? "b200" : "h200")},
                             {"precision", str(i % 2 == 0 ? "fp4" : "fp8")},
                             {"framework", str("engine" + std::to_string(i))}};
        rows.push_back(rowAt(100 - i, 100 * i, 4, labels));
    }
    const Dataset dataset = datasetOf({{"a.json", array(rows)}});
    const Chart chart = buildChart(dataset, {});
    REQUIRE(chart.legend.size() == 3);
    CHECK(chart.legend[1].name == "H200 FP4");
    CHECK(chart.panels.at(0).curves.at(1).front.best.size() == 6);
}

TEST_CASE("an expanded hardware keeps its colour, and its series differ in look", "[core]")
{
    const Dataset dataset = crowded();
    const LegendEntry hardware = buildChart(dataset, {}).legend.at(1);
    ChartOptions options;
    options.focus = hardware.focus;
    const Chart chart = buildChart(dataset, options);
    std::set<int> variants;
    for (const LegendEntry& entry : chart.legend) {
        CHECK(entry.style.colour == hardware.style.colour);
        variants.insert(entry.style.variant);
    }
    CHECK(variants.size() == 6);
    CHECK_THAT(chart.title, holds("H200"));
}

TEST_CASE("series that differ only in what is usually left unsaid get different names", "[core]")
{
    const Dataset dataset = datasetOf({{"a.json", array({aggregateRow(), aggregateRow({{"spec_decoding", ""}})})}});
    const Chart chart = buildChart(dataset, {});
    CHECK(chart.legend.at(0).name == "H200 vllm FP8");
    CHECK(chart.legend.at(1).name == "H200 vllm FP8 no spec");
}

TEST_CASE("a zero on a log axis is dropped and said", "[core]")
{
    const Dataset dataset =
        datasetOf({{"a.json", array({rowAt(50, 900, 4, {{"output_tput_per_gpu", "0"}}), rowAt(40, 800, 8)})}});
    ChartOptions options;
    options.axes.y = Metric::OutputTputPerGpu;
    options.logY = true;
    const ChartPanel panel = buildChart(dataset, options).panels.at(0);
    CHECK(panel.curves.at(0).front.best.size() == 1);
    CHECK(panel.fitted.y.positions.holds(panel.fitted.y.positionOf(400)));
    CHECK_THAT(panel.caveats.at(0).text, holds("1 point at zero"));
}

TEST_CASE("a panel without the default axes takes its own, but not against the user's choice", "[core]")
{
    std::vector<std::string> rows;
    for (int i = 1; i <= 10; ++i) {
        rows.push_back(rowAt(100 - i, 100 * i, i));
    }
    const Dataset dataset = datasetOf({{"a.json", array(rows)}, {"b.json", vllmResult()}});
    const ChartPanel own = buildChart(dataset, {}).panels.at(0);
    CHECK(own.axes.y == Metric::TotalTput);
    CHECK_THAT(own.caveats.back().text, holds("its own"));

    ChartOptions options;
    options.axes.y = Metric::TotalTputPerGpu;
    CHECK(buildChart(dataset, options).panels.at(0).curves.empty());
}

TEST_CASE("a cost axis cites its prices", "[core]")
{
    const Dataset dataset = datasetOf({{"a.json", aggregateRow()}});
    ChartOptions options;
    options.axes.y = Metric::CostPerMtok;
    CHECK_THAT(buildChart(dataset, options).caveats.at(0).text, holds("Test prices"));
}

TEST_CASE("a faded point far beyond the fronts is out of view, and the panel says so", "[core]")
{
    const Dataset dataset = datasetOf(
        {{"a.json", array({rowAt(20, 1000, 64, {{"median_ttft", "2"}}), rowAt(50, 400, 4, {{"median_ttft", "1"}}),
                           rowAt(10, 300, 512, {{"median_ttft", "90"}})})}});
    const ChartPanel panel = buildChart(dataset, {.axes = {Metric::TtftP50, {}}}).panels.at(0);
    CHECK(panel.fitted.x.positions.high < 3000);
    CHECK(panel.caveats.back().text == "1 faded point lies far beyond the fronts, out of view.");
}

TEST_CASE("ticks are round on any range", "[core]")
{
    CHECK(labelsOf({{0, 100}, false}, 3) == "0 50 100");
    CHECK(labelsOf({{0, 19000}, false}, 5) == "0 5k 10k 15k");
    CHECK(labelsOf({{0.11, 0.39}, false}, 6) == "0.15 0.20 0.25 0.30 0.35");
    CHECK(labelsOf({{12001, 12009}, false}, 4) == "12,002 12,004 12,006 12,008");
    CHECK(labelsOf(fitAxis({8, 600}, true), 8) == "10 20 50 100 200 500");
    CHECK(labelsOf(fitAxis({210, 480}, true), 4) == "200 300 400 500");
    CHECK(labelsOf(fitAxis({0.01, 1e5}, true), 5) == "0.01 1 100 10k");
}

} // namespace sweepscope::test
