#pragma once

#include "app/command.h"
#include "core/analysis/compare/comparison.h"
#include "core/bench/simulator/batcher.h"
#include "core/remote/services.h"
#include "core/render/plot/presentation.h"
#include "core/render/text/table.h"
#include "core/sources/loader.h"
#include "core/sources/snapshot/writing.h"

namespace sweepscope {

struct LintArguments {
    LintRequest request;
    std::optional<std::string> explain;
    std::vector<std::string> rules;
    std::vector<std::string> sweeps;
    bool diff = false;
    std::size_t way = 1;
};

struct CompareArguments {
    /// Further paths of each side.
    std::vector<std::string> base;
    std::vector<std::string> candidate;
    std::string baseRecipes;
    std::string candidateRecipes;
    std::vector<std::string> baseWhere;
    std::vector<std::string> candidateWhere;
    std::vector<std::string> ignored;
    std::vector<std::string> thresholds;
    std::vector<std::string> history;
    bool isWithinOne = false;
    bool isSwapped = false;
    bool allowsMissing = false;
};

struct ReportArguments {
    std::string linkBase;
    std::string update;
    bool stepSummary = false;
    std::string images = "png";
    Statements statements;
    Disclosure disclosure;
};

struct RunArguments {
    bool planOnly = false;
    bool resumes = false;
    bool retriesFailed = false;
    /// sbatch's arguments, as one line.
    std::optional<std::string> slurm;
    /// Within a Slurm job: its arm's place in the plan, and the seed.
    std::vector<int> job;
};

struct FetchArguments {
    std::vector<std::string> artifacts;
    bool withLogs = false;
    bool follows = false;
    double pollSeconds = 0;
    std::string date;
    std::string history;
    bool listsModels = false;
};

struct ReviewArguments {
    std::string repository;
    std::string base;
    std::string revision;
    std::vector<std::string> results;
    std::vector<std::string> baseline;
    std::string baselineDate;
    bool comments = false;
};

/// The command line as typed. Each command offers the options that it uses.
struct Arguments {
    std::vector<std::string> paths;
    bool demo = false;
    std::vector<std::string> where;
    std::vector<std::string> set;
    std::vector<std::string> labelsFrom;
    std::vector<std::string> columns;
    std::optional<DecimalMark> decimal;
    std::vector<std::string> hardwareTables;
    std::vector<std::string> prices;
    std::vector<std::string> slo;
    OutputFormat format = OutputFormat::Text;
    LintArguments lint;
    CompareArguments compare;
    ReportArguments report;
    SnapshotRequest snapshot;
    std::string sourceFolder;
    RunArguments run;
    simulate::EngineOptions engine;
    int port = 8000;
    FetchArguments fetch;
    ReviewArguments review;
    remote::Services services;

    std::string x;
    std::string y;
    std::vector<std::string> seriesBy;
    std::optional<double> readOffAt;
    std::optional<double> rate;
    std::optional<std::size_t> top;

    bool logX = false;
    bool logY = false;
    bool labels = false;
    bool everySeries = false;
    std::optional<bool> dark;

    std::string output;
    std::string title;
    std::optional<int> width;
};

/// Arguments once they have been checked and given their types.
struct Invocation {
    /// For those that need no checking.
    Arguments arguments;
    LoadRequest request;
    ChartOptions options;
    Annotations annotations;
    /// Its sides have no sources yet, which each command takes from its paths in its own way.
    CompareChoice sides = {};
    CompareOptions compare = {};

    /// Whether anything but the command's own name asks for a comparison.
    bool namesSides() const;
    View view() const;
};

Outcome<Invocation> interpret(const Arguments& arguments);

/// Where the only path is a snapshot, takes from its view what the command line leaves open.
void followStoredView(Invocation& invocation, Console console);

/// Tells of everything that was not read.
void tellOfLoad(const Dataset& dataset, const LoadRequest& request, Console console);

/// Loads the invocation's paths, and does so.
Dataset loadAndReport(const Invocation& invocation, Wanted wanted, Console console);

/// Hands it to the console's leftovers, if there are any.
void keepToTheEnd(std::shared_ptr<const void> data, Console console);
/// As loadAndReport, for a command that needs the dataset until it ends.
std::shared_ptr<const Dataset> loadForGood(const Invocation& invocation, Wanted wanted, Console console);

/// Those that pass --where, but for its limits on measurements. Fails if none does, or if no point has a limit's
/// metric: a slip of the finger must not pass a gate.
Outcome<PointList> pointsWanted(const Dataset& dataset, const Invocation& invocation);
/// Of those, the runs that meet the limits, each by itself.
Outcome<PointList> runsWithinLimits(const Dataset& dataset, const Invocation& invocation);

/// Bad input, if any of it could not be read.
ExitStatus statusOf(const Dataset& dataset);

/// Writes a result to standard output, with nothing in it that a CI runner would obey.
void print(std::string_view result, const Invocation& invocation, Console console);

void tell(std::string_view message, Console console);
void tellOfRedactions(const std::vector<std::string>& redacted, Console console);
ExitStatus refuse(std::string_view message, Console console);

} // namespace sweepscope
