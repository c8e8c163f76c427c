#pragma once

#include "core/model/facts.h"
#include "core/model/failure.h"
#include "core/model/format.h"
#include "core/model/hardware_table.h"
#include "core/model/histogram.h"
#include "core/model/label.h"
#include "core/model/metric.h"
#include "core/model/power.h"
#include "core/model/slo.h"
#include "core/model/tag.h"
#include "core/model/topology.h"
#include "core/support/file_tree.h"

#include <memory>

namespace sweepscope {

enum class Status : std::uint8_t { Ok, Failed };

/// The kind of evidence. Buckets never share a front.
enum class Bucket : std::uint8_t { Serving, Supplemental, Direct, Trace, Correctness };

std::string_view name(Status status);
std::string_view name(Bucket bucket);
std::optional<Bucket> bucketNamed(std::string_view text);

/// In place of an engine's name, so that it is in every legend, table and series key.
inline constexpr std::string_view simulatedFramework = "simulated";

struct Eval;
struct Finding;
struct RecipeJoin;
struct Steering;

struct SourceFile {
    /// Null for a file that only a snapshot tells of.
    std::shared_ptr<const FileTree> tree;
    std::string path;
    std::string displayPath;
    /// The file on disk that it is, or the archive that holds it, and how that was when it was read.
    std::string diskPath = {};
    FileStamp stamp = {};
    /// The start of `displayPath` that names that archive.
    std::string container = {};
    /// What was read from standard input or pasted.
    std::shared_ptr<const std::string> bytes = {};

    /// The snapshot that tells of it, and the SHA-256 that it gives for the file or archive.
    std::string snapshot = {};
    std::string sha256 = {};
};

/// Where a point's record lies. The record is not kept: it can be read again.
struct Source {
    std::shared_ptr<const SourceFile> file;
    const Format* format = &noFormat;
    /// Both start at 1.
    int line = 1;
    int record = 1;
    std::size_t offset = 0;
    std::size_t length = 0;
    /// Of the record's text, to notice that the file has changed since.
    std::size_t hash = 0;
};

/// A client or server option that the result records. Readers name each one that they keep, so no secret gets in.
struct Setting {
    Symbol name;
    Symbol value;

    auto operator<=>(const Setting&) const = default;
};

/// What a reader found out besides labels and figures. A note may say the same in words.
struct Remarks {
    /// So a flag of the client that is not among the settings was not given.
    bool showsClientCommand = false;
    /// The base of its plan's other arms, unless one of those is named as that.
    bool isFirstArm = false;
    /// It is labelled as speculating, but its server did not.
    bool didNotSpeculate = false;
    /// A correctness gate whose server answered, with no other output to compare with.
    bool isUncompared = false;

    bool operator==(const Remarks&) const = default;
};

/// What a run's files hold beyond its figures. Goodput and power are worked out from it on loading, and no snapshot
/// keeps it.
struct Recording {
    /// Those that completed.
    std::vector<RequestTimes> requests = {};
    RunWindow window = {};
    /// Of each GPU that the client watched, whether or not it served.
    std::vector<GpuDraw> draws = {};
    /// Why the power that its file has cannot be used, as a clause.
    std::string powerFault = {};
};

/// One run of one configuration at one load.
struct Point {
    Status status = Status::Ok;
    Bucket bucket = Bucket::Serving;
    /// The client drew each length from far below the stated one up to it.
    bool lengthsAreMaxima = false;
    bool illustrative = false;
    /// Evals are open, and none is of its deployment.
    bool lacksEval = false;
    Remarks remarks;
    /// Which repeat of a local run it is, from 1; 0 for any other point.
    int repeat = 0;
    /// Keeps runs from being repeats by what splits no series, such as a number that follows the load.
    Symbol variant;
    /// Shared by the runs of one sweep, which are repeats even if it ran past midnight.
    Symbol sweep;
    /// The tool's own time stamp or number for the run. Records that differ in it are never of one run.
    Symbol run;
    Facts<Metric, double> figures;
    Facts<Label, Symbol> labels;
    std::vector<Setting> settings;
    std::vector<Tag> tags;
    /// What the checks on results say of it.
    std::vector<const Finding*> findings;
    /// Those of its deployment: for each task, the ones from the nearest day.
    std::vector<const Eval*> evals;
    /// Null for most.
    std::shared_ptr<const Recording> recording;
    /// Null where no open recipe fits it.
    std::shared_ptr<const RecipeJoin> join;
    /// For a point from a snapshot, the price and power that it was saved with.
    std::shared_ptr<const HardwareEntry> constants;
    /// Null unless it is of a local run that searches, or adds repeats.
    std::shared_ptr<const Steering> steering;
    /// Where the source gives only the median of several repeats, their lowest and highest value.
    std::map<Metric, Range> ranges;

    std::string id;
    Source source;
    /// Where else the same run is saved.
    std::vector<Source> alsoIn;
    Topology topology;
    Failure reason;
    /// Over the requests, where the source has each.
    std::map<LatencyKind, Histogram> distributions;
    /// What a reader of the numbers should know about them.
    std::vector<Symbol> notes;
    /// Why the correctness gate does not vouch for its server, where that gave other output than it should.
    Symbol unverified;
    /// The words over it in a pasted text, or its side in a report's CSV.
    Symbol caption;
    /// Shared by runs that sent the same prompts to one server, which stayed up between them.
    Symbol replay;
    /// The limits behind its goodput, as Slo::text gives them. Empty where its tool did not record them.
    Symbol slo;

    bool isRetained() const { return constants != nullptr; }
    bool ok() const { return status == Status::Ok; }
    bool isSimulated() const { return label(Label::Framework).text() == simulatedFramework; }
    /// Empty if not known.
    Symbol label(Label which) const { return labels[which].value_or(Symbol()); }
    /// Of its date, from 1970.
    std::optional<int> day() const;

    /// Sets the label only if `text` is not empty and none is known yet.
    void offerLabel(Label which, std::string_view text, Origin origin);
    void setTopology(const Topology& known, Origin origin);
    /// Keeps the first value of a name, and no empty one.
    void offerSetting(std::string_view name, std::string_view value);
    /// Empty if it is not recorded.
    std::string_view setting(std::string_view name) const;
    /// A second value of one key is added to the first. An empty one is none.
    void addTag(std::string_view key, std::string_view value, Tag::Kind kind);
    /// For a column or a key of the metadata, under a name that no built-in field has.
    void addFieldTag(std::string_view name, std::string_view value);
    /// Null if it has none of that key.
    const Tag* tag(Symbol key) const;
    /// Adds to its recording what that lacks. Requests give it its distributions.
    void record(Recording more);
    void fail(Failure why);
};

enum class GateOutcome : std::uint8_t { Passed, Failed, Answered };

/// For a point of the correctness bucket.
GateOutcome gateOutcome(const Point& gate);
std::string_view name(GateOutcome outcome);

/// Points of a dataset that outlives the list.
using PointList = std::vector<const Point*>;

} // namespace sweepscope
