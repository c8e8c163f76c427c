#include "core/analysis/goodput.h"
#include "core/analysis/recipe_join.h"
#include "core/curves/spellings.h"
#include "core/model/derive.h"
#include "core/model/recorded.h"
#include "core/readers/registry.h"
#include "core/render/text/points_report.h"
#include "core/sources/loader.h"
#include "core/sources/snapshot/writing.h"
#include "core/support/text.h"
#include "tests/support/temp_folder.h"
#include "tests/support/text_fixtures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

using namespace sweepscope;
using namespace sweepscope::test;

namespace {

Dataset reopened(const std::string& path)
{
    Progress progress;
    return load({{path}, Wanted::Both, {}, {}}, progress);
}

class Generator {
public:
    explicit Generator(unsigned seed) : m_random(seed) {}

    Point point(const std::shared_ptr<const SourceFile>& file, int record)
    {
        Point point;
        point.id = fmt::format("{:012x}", record);
        point.source = {file, &formatNamed("inferencex-agg"), below(900) + 1, record};
        point.alsoIn.resize(static_cast<std::size_t>(below(3)),
                            {file, &formatNamed("guidellm"), below(900) + 1, record});
        point.bucket = static_cast<Bucket>(below(5));
        addFacts(point);
        if (below(4) == 0) {
            point.fail({text(), "x" + text(), below(2) == 0 ? Failure::Quoted::Answer : Failure::Quoted::StartUpLog});
            point.caption = Symbol(text());
            point.replay = Symbol(text());
        }
        point.topology = {below(2) == 0 ? std::optional(role()) : std::nullopt, role()};
        for (int i = below(3); i > 0; --i) {
            point.offerSetting(fmt::format("setting_{}", below(99)), text());
            point.notes.emplace_back(text());
        }
        if (below(3) == 0) {
            RequestLatencies latencies;
            for (int i = below(40); i >= 0; --i) {
                latencies.add(static_cast<LatencyKind>(below(2)), number());
            }
            point.distributions = latencies.histograms();
        }
        point.variant = Symbol(below(2) == 0 ? "" : text());
        point.sweep = Symbol(below(2) == 0 ? "" : text());
        point.remarks = {below(2) == 0, below(2) == 0, below(2) == 0, below(2) == 0};
        if (below(2) == 0) {
            point.tags.push_back(
                {Symbol(text()), Symbol(text()), static_cast<Tag::Kind>(below(8)), true, below(2) == 0});
        }
        point.lengthsAreMaxima = below(2) == 0;
        point.illustrative = below(9) == 0;
        point.unverified = Symbol(below(4) == 0 ? text() : "");
        return point;
    }

    std::string text()
    {
        constexpr std::array pieces{"finch", " ",   "\"", "\\", "\n", "\t",   "é",    "模型",
                                    "🙂",    "<b>", "{}", ": ", "0",  "null", "\x01", "%s"};
        std::string text = "x";
        for (int i = below(6); i > 0; --i) {
            text += pieces.at(static_cast<std::size_t>(below(pieces.size())));
        }
        return text;
    }

private:
    int below(unsigned limit) { return static_cast<int>(m_random() % limit); }
    double number() { return std::ldexp(1 + static_cast<double>(m_random()) / 7, below(60) - 55); }

    Origin origin()
    {
        using enum Origin::Kind;
        return {std::array{Recorded, Derived, FileName, NearbyText, MeasuredMean, User}.at(
                    static_cast<std::size_t>(below(6))),
                Symbol(text())};
    }

    Role role()
    {
        const auto size = [this] { return below(2) == 0 ? std::optional(below(9)) : std::nullopt; };
        return {size(), size(), size(), size(), size(), size(), size(), below(2) == 0};
    }

    void addFacts(Point& point)
    {
        for (const Label label : allLabels()) {
            // A folder's name is cut to what tells it from the others, on every load.
            if (label != Label::Folder && below(2) == 0) {
                point.labels.set(label, Symbol(label == Label::Hardware && below(2) == 0 ? "h200" : text()), origin());
            }
        }
        for (const MetricInfo& row : allMetrics()) {
            if (below(3) == 0 || row.metric == Metric::Isl || row.metric == Metric::Osl) {
                const double value = number();
                point.figures.set(row.metric, value, origin());
                if (below(5) == 0) {
                    point.ranges[row.metric] = {value / 3, value * 1.1};
                }
            }
        }
    }

    std::mt19937 m_random;
};

template <class Key, class Value>
bool haveSame(const Facts<Key, Value>& a, const Facts<Key, Value>& b, Key key)
{
    return a[key] == b[key] && (!a.has(key) || a.find(key)->origin == b.find(key)->origin);
}

void checkSame(const Point& saved, const Point& read)
{
    const auto placeOf = [](const Source& source) {
        return fmt::format("{} {} {} {}", source.file->displayPath, source.format->name, source.line, source.record);
    };
    CHECK(std::tie(saved.id, saved.status, saved.reason.summary, saved.reason.quote, saved.reason.quoted, saved.caption,
                   saved.replay, saved.bucket) == std::tie(read.id, read.status, read.reason.summary, read.reason.quote,
                                                           read.reason.quoted, read.caption, read.replay, read.bucket));
    CHECK(std::ranges::all_of(allLabels(), [&](Label label) { return haveSame(saved.labels, read.labels, label); }));
    CHECK(std::ranges::all_of(
        allMetrics(), [&](const MetricInfo& row) { return haveSame(saved.figures, read.figures, row.metric); }));
    CHECK(std::tie(saved.ranges, saved.distributions, saved.settings, saved.notes) ==
          std::tie(read.ranges, read.distributions, read.settings, read.notes));
    CHECK(std::tie(saved.variant, saved.sweep, saved.lengthsAreMaxima, saved.illustrative, saved.unverified) ==
          std::tie(read.variant, read.sweep, read.lengthsAreMaxima, read.illustrative, read.unverified));
    CHECK(std::tie(saved.topology.prefill, saved.topology.decode) ==
          std::tie(read.topology.prefill, read.topology.decode));
    CHECK(std::tie(saved.tags, saved.remarks) == std::tie(read.tags, read.remarks));
    CHECK(placeOf(saved.source) == placeOf(read.source));
    CHECK(std::ranges::equal(saved.alsoIn, read.alsoIn, {}, placeOf, placeOf));
}

} // namespace

TEST_CASE("saving and loading a snapshot loses nothing", "[core]")
{
    const unsigned seed = GENERATE(range(0U, 25U));
    CAPTURE(seed);
    Generator generator(seed);
    Dataset dataset = datasetOf({}); // with prices that are not the built-in ones
    const auto file = std::make_shared<const SourceFile>(
        SourceFile{std::make_shared<MemoryTree>(Files{{"in.csv", "x"}}), "in.csv", "in.csv"});
    for (int record = 1; record <= 12; ++record) {
        deriveMetrics(dataset.points.emplace_back(generator.point(file, record)), dataset.hardware);
    }
    unifyModels(dataset.points);
    measureGoodput(dataset.points, {});
    const TempFolder folder;
    const Statements statements{{generator.text()}, {generator.text(), "second"}, {generator.text()}};
    REQUIRE(
        saveSnapshot({{}, &dataset, everyPoint(dataset)}, {folder.path("a.sweep.json"), statements, {ErrorText::All}})
            .value()
            .empty());

    const Dataset read = reopened(folder.path("a.sweep.json"));
    CHECK(read.problems.empty());
    CHECK(read.snapshots.at(0).isIntact);
    CHECK(read.statements() == statements);
    REQUIRE(read.points.size() == dataset.points.size());
    for (std::size_t i = 0; i < read.points.size(); ++i) {
        checkSame(dataset.points[i], read.points[i]);
    }
    REQUIRE(saveSnapshot({{}, &read, everyPoint(read)}, {folder.path("b.sweep.json"), statements, {ErrorText::All}}));
    CHECK(folder.read("b.sweep.json") == folder.read("a.sweep.json"));
}

// The file is never written again: every later version must open it as it is.
TEST_CASE("a snapshot of schema 1 opens whole", "[core]")
{
    const Dataset dataset = reopened(SWEEPSCOPE_TEST_FILES "/schema-1.sweep.json");
    CHECK(dataset.problems.empty());
    CHECK(dataset.snapshots.at(0).isIntact);
    CHECK(dataset.statements() == Statements{{"Invented figures."}, {"Nothing."}, {"Anything about real hardware."}});
    REQUIRE(dataset.points.size() == 12);
    const auto where = [&dataset](Field field, std::string_view text) -> const Point& {
        const auto found =
            std::ranges::find(dataset.points, text, [field](const Point& point) { return textOf(point, field); });
        REQUIRE(found != dataset.points.end());
        return *found;
    };

    const Point& merged = where(Attribute::Format, "aiperf-json");
    CHECK(merged.source.file->displayPath == "run.zip/profile_export_aiperf.json");
    CHECK(merged.alsoIn.size() == 2);
    CHECK(merged.distributions.at(LatencyKind::Ttft).requests() == 3);
    CHECK(figure(merged, Metric::Interactivity) == about(200));
    CHECK(where(Attribute::Status, "failed").reason.text() == "server_start_failed: no kernel for sm90");
    CHECK(where(Attribute::Bucket, "supplemental").ranges.at(Metric::OutputTput) == Range{389, 391});
    CHECK(figure(where(Attribute::Bucket, "trace"), Metric::BatchSize) == 3);

    const Point& joined = where(Metric::Concurrency, "64");
    CHECK(joined.topology.decode.tp == 4);
    CHECK(figure(joined, Metric::CostPerMtok) == about(1000 / figure(joined, Metric::TotalTputPerGpu)));
    REQUIRE(joined.join != nullptr);
    CHECK(valueIn(*joined.join->recipe, Measured::ChatTemplate) == "true");
    CHECK(joined.join->findings.at(0)->rule == "mixed-chat-template");
    CHECK(joined.join->findings.at(0)->differences.at(0).sides.size() == 2);
}
