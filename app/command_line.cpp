#include "app/options.h"
#include "core/support/lists.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace sweepscope {
namespace {

using namespace options;

struct Command {
    std::string name;
    std::string summary;
    std::vector<void (*)(CLI::App&, Arguments&)> optionGroups;
    ExitStatus (*run)(const Invocation&, Console);
    /// Empty if it needs none.
    std::string input = "a PATH";

    bool showsAView() const
    {
        return isAmong(run, std::array{runFront, runBest, runCompare, runHistory, runExport, runSnapshotSave});
    }
};

const std::vector<Command>& subcommands()
{
    static const std::vector<Command> commands{
        {"points", "List every point, normalised", {addSources, addFormat}, runPoints},
        {"front",
         "Print the Pareto fronts",
         {addSources, addAxes, addSeries, addReadOff, addFormat, addMetricsFooter},
         runFront},
        {"best",
         "Rank the measured configurations that meet limits, the cheapest first",
         {addSources, addRate, addTop, addFormat, addMetricsFooter},
         runBest},
        {"evals", "List every accuracy score", {addSources, addFormat}, runEvals},
        {"lint", "Check recipes and results for what makes a curve mislead", {addSources, addLint}, runLint},
        {"compare",
         "Pair the points of two sides, and give a verdict",
         {addSources, addCandidate, addComparison, addAxes, addFormat},
         runCompare},
        {"arms", "List each arm's speed-up over its base arm", {addSources, addFormat}, runArms},
        {"history",
         "Follow each series over its dates, and find lasting shifts",
         {addSources, addAxes, addReadOff, addThreshold, addFormat},
         runHistory},
        {"export",
         "Write a report for a pull request, a web page, or one image",
         {addSources, addImage, addReport, addComparison, addWithinOne, addAxes, addSeries, addReadOff, addRate,
          addLook, addTheme, addMetricsFooter},
         runExport},
        {"snapshot save",
         "Retain results in one file that is fit to commit",
         {addSources, addSnapshot, addAxes, addSeries, addReadOff, addRate, addLook, addComparison, addWithinOne},
         runSnapshotSave},
        {"snapshot verify",
         "Check that a snapshot and its sources are unchanged",
         {addVerification},
         runSnapshotVerify},
        {"run", "Start a server, measure it, and keep the points", {addRun}, runRun, "a PLAN"},
        {"simulate", "Serve a simulated engine on loopback, to try runs without a GPU", {addEngine}, runSimulate, ""},
        {"fetch",
         "Download the results of a pull request or a run, or the InferenceX API's rows",
         {addFetch, addServices},
         runFetch,
         ""},
        {"review",
         "Lint a pull request, compare its results, and write the report",
         {addReview, addReport, addReading, addAxes, addServices},
         runReview,
         ""},
        {"demo",
         "Write the demo's recipes and results into a new folder, for the tutorial",
         {addDemoFolder},
         runDemo,
         ""},
    };
    return commands;
}

void addOverview(CLI::App& app, Arguments& /*arguments*/)
{
    app.set_version_flag("--version", "sweepscope " SWEEPSCOPE_VERSION);
    std::string footer = "Commands, which need no display (see sweepscope COMMAND --help):\n";
    for (const Command& command : subcommands()) {
        footer += fmt::format("  {:<17}{}\n", command.name, command.summary);
    }
    app.footer(footer + "\nExit status: 0 fine; 1 an error-level finding, a regression, sides that are incomplete or "
                        "do not compare, a failed run or check;\n"
                        " 2 bad usage or unreadable input.");
}

/// Makes one word of the two that name the command. Returns false if "snapshot" is followed by neither, and is no path.
bool joinSnapshotCommand(std::vector<std::string>& words)
{
    if (words.size() > 1 && (words[1] == "save" || words[1] == "verify")) {
        words.front() += " " + words[1];
        words.erase(words.begin() + 1);
        return true;
    }
    std::error_code ignored;
    return std::filesystem::exists(words.front(), ignored);
}

} // namespace

ExitStatus runCommandLine(std::vector<std::string> words, Console console)
{
    // Only the first word can be a command, so that a later path may have a command's name.
    const Command window{"",
                         "Pareto fronts of LLM-inference benchmarks, and whether they can be believed.\n"
                         "Without a command, opens the window.",
                         {addSources, addAxes, addSeries, addReadOff, addRate, addLook, addTheme, addOverview},
                         runWindow};
    if (!words.empty() && words.front() == "snapshot" && !joinSnapshotCommand(words)) {
        const bool wantsHelp = words.size() > 1 && (words[1] == "--help" || words[1] == "-h");
        (wantsHelp ? console.out : console.err) << "Usage: sweepscope snapshot save PATH... -o FILE\n"
                                                   "       sweepscope snapshot verify FILE\n";
        return wantsHelp ? ExitStatus::Fine : ExitStatus::BadInput;
    }
    const auto named = std::ranges::find(subcommands(), words.empty() ? "" : words.front(), &Command::name);
    const bool isSubcommand = named != subcommands().end();
    const Command& command = isSubcommand ? *named : window;

    Arguments arguments;
    CLI::App app(command.summary, isSubcommand ? "sweepscope " + command.name : "sweepscope");
    app.get_formatter()->column_width(38);
    for (const auto addOptions : command.optionGroups) {
        addOptions(app, arguments);
    }
    words = withSbatchArgumentsJoined(app, words);
    std::ranges::reverse(words); // CLI11 takes them from the back.
    words.resize(words.size() - (isSubcommand ? 1 : 0));
    try {
        app.parse(words);
    } catch (const CLI::Success& request) {
        app.exit(request, console.out, console.err);
        return ExitStatus::Fine;
    } catch (const CLI::ParseError& error) {
        return refuse(fmt::format("{}; see {} --help", error.what(), app.get_name()), console);
    }

    auto invocation = interpret(arguments);
    if (!invocation) {
        return refuse(invocation.error(), console);
    }
    if (isSubcommand && !command.input.empty() && invocation->request.paths.empty() && !arguments.lint.explain) {
        return refuse(fmt::format("{} needs {}, or --demo", command.name, command.input), console);
    }
    if (command.showsAView()) {
        followStoredView(*invocation, console);
    }
    const ExitStatus status = command.run(*invocation, console);
    return console.out.flush() ? status : refuse("the output could not be written", console);
}

} // namespace sweepscope
