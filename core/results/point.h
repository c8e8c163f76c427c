#pragma once

#include "core/base/file_tree.h"
#include "core/results/facts.h"
#include "core/results/metric.h"
#include "core/results/topology.h"

#include <memory>

namespace sweepscope {

/// Every piece of text that a point can have. field.cpp names each.
enum class Label : std::uint8_t {
    Model,
    Checkpoint,
    Scenario,
    Dataset,
    Hardware,
    Runner,
    Framework,
    Precision,
    Spec,
    Arm,
    Folder,
    Topology,
    Offload,
    Image,
    Date,
    RunUrl,
    Count
};

enum class Status : std::uint8_t { Ok, Failed };

/// The kind of evidence. Buckets never share a front.
enum class Bucket : std::uint8_t { Serving, Supplemental, Direct, Trace, Correctness };

std::string_view name(Status status);
std::string_view name(Bucket bucket);

struct RecipeJoin;

struct SourceFile {
    std::shared_ptr<const FileTree> tree;
    std::string path;
    std::string displayPath;
};

/// Where a point's record lies. The record is not kept: it can be read again.
struct Source {
    std::shared_ptr<const SourceFile> file;
    std::string_view format;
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

/// One run of one configuration at one load.
struct Point {
    std::string id;
    Status status = Status::Ok;
    /// Why it failed.
    std::string reason;
    Bucket bucket = Bucket::Serving;
    Source source;

    Facts<Label, Symbol> labels;
    Facts<Metric, double> figures;
    Topology topology;
    std::vector<Setting> settings;
    /// What a reader of the numbers should know about them.
    std::vector<Symbol> notes;

    /// Tells apart runs whose labels and settings agree but whose file names or metadata do not.
    Symbol variant;
    /// Shared by the runs of one sweep, which are repeats even if it ran past midnight.
    Symbol sweep;
    /// The client drew each length from far below the stated one up to it.
    bool lengthsAreMaxima = false;
    bool illustrative = false;
    /// Null where no open recipe fits it.
    std::shared_ptr<const RecipeJoin> join;

    bool ok() const { return status == Status::Ok; }
    /// Empty if not known.
    Symbol label(Label which) const { return labels[which].value_or(Symbol()); }

    /// Sets the label only if `text` is not empty and none is known yet.
    void offerLabel(Label which, std::string_view text, Origin origin);
    void setTopology(const Topology& known, Origin origin);
    void fail(std::string why);
};

/// Points of a dataset that outlives the list.
using PointList = std::vector<const Point*>;

} // namespace sweepscope
