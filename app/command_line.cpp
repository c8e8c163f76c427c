#include "app/invocation.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace sweepscope {
namespace {

/// Takes one value each time that it is given, so that paths may follow it.
CLI::Option* addRepeatable(CLI::App& app, const std::string& name, std::vector<std::string>& values,
                           const std::string& type, const std::string& help)
{
    return app.add_option(name, values, help)->type_name(type)->allow_extra_args(false);
}

/// An unset shell variable must not turn into a check of something else.
std::string notEmpty(const std::string& text)
{
    return text.empty() ? "it is empty" : "";
}

void addSources(CLI::App& app, Arguments& arguments)
{
    app.add_option("PATH", arguments.paths, "Files, folders or archives; - is standard input")->type_name("");
    app.add_flag("--demo", arguments.demo, "Use the built-in demo");
    addRepeatable(app, "--where", arguments.where, "FIELD=VALUE", "Keep the points with this value, or one of A,B");
    addRepeatable(app, "--set", arguments.set, "[PATH:]FIELD=VALUE",
                  "Supply what files do not record, or correct an inference");
    addRepeatable(app, "--column", arguments.columns, "HEADING=FIELD", "Say what a table's column means, or ignore");
    app.add_option_function<std::string>(
           "--decimal",
           [&arguments](const std::string& mark) {
               arguments.decimal = mark == "comma" ? DecimalMark::Comma : DecimalMark::Point;
           },
           "The decimal mark of a table that does not show it")
        ->check(CLI::IsMember({"point", "comma"}))
        ->type_name("");
    addRepeatable(app, "--hardware-table", arguments.hardwareTables, "FILE",
                  "Prices and power to lay over the built-in ones");
    app.add_option("--recipes", arguments.lint.request.externalRecipes,
                   "A checkout of srt-slurm, for recipes that lie there")
        ->type_name("DIR");
}

void addFormats(CLI::App& app, Arguments& arguments, bool forFindings)
{
    std::map<std::string, OutputFormat> formats{{"text", OutputFormat::Text},
                                                {"json", OutputFormat::Json},
                                                {"csv", OutputFormat::Csv},
                                                {"markdown", OutputFormat::Markdown}};
    if (forFindings) {
        formats.insert({{"github", OutputFormat::Github}, {"sarif", OutputFormat::Sarif}});
    }
    app.add_option_function<std::string>(
           "--format", [&arguments, formats](const std::string& name) { arguments.format = formats.at(name); },
           "Default: text")
        ->check(CLI::IsMember(formats))
        ->type_name("");
}

void addFormat(CLI::App& app, Arguments& arguments)
{
    addFormats(app, arguments, false);
}

void addLint(CLI::App& app, Arguments& arguments)
{
    LintArguments& lint = arguments.lint;
    addFormats(app, arguments, true);
    app.add_option("--rev", lint.request.revision, "Lint this git revision, without a checkout")
        ->type_name("REV")
        ->check(notEmpty);
    app.add_option("--base", lint.request.base, "Report only what is new since this revision")
        ->type_name("REV")
        ->check(notEmpty);
    addRepeatable(app, "--rule", lint.rules, "RULE", "Report only this rule");
    addRepeatable(app, "--sweep", lint.sweeps, "NAME", "Report only this sweep; * matches any text");
    CLI::Option* diff =
        app.add_flag("--diff", lint.diff, "Print a patch that fixes the mixed-* findings")->excludes("--format");
    app.add_option("--way", lint.way, "Which side the patch moves to; default: 1, the smallest change")
        ->type_name("N")
        ->check(CLI::Range(1, 9).description(""))
        ->needs(diff);
    app.add_option_function<std::string>(
           "--explain", [&lint](const std::string& rule) { lint.explain = rule; },
           "Say what a rule checks and why; or all")
        ->type_name("RULE");
}

std::string metricsHelp()
{
    std::string help = "Metrics:\n";
    for (const MetricInfo& row : allMetrics()) {
        if (row.better != Better::Neither) {
            help += fmt::format("  {:<28}{}: {}\n", row.name, labelWithUnit(row.metric), meaning(row.metric));
        }
    }
    return help;
}

void addAxes(CLI::App& app, Arguments& arguments)
{
    app.add_option("--x", arguments.x, "Default: interactivity, or the nearest that the data has")->type_name("METRIC");
    app.add_option("--y", arguments.y, "Default: total_tput_per_gpu, or the nearest")->type_name("METRIC");
}

void addReadOff(CLI::App& app, Arguments& arguments)
{
    const auto readOffAt = [&arguments](const std::string& text) {
        arguments.readOffAt = parseNumber(text);
        if (arguments.readOffAt.value_or(-1) < 0) {
            throw CLI::ValidationError("--at", "expected a number, 0 or more, found '" + text + "'");
        }
    };
    app.add_option_function<std::string>("--at", readOffAt, "Read each front off at this x")->type_name("X");
}

void addSeries(CLI::App& app, Arguments& arguments)
{
    addRepeatable(app, "--series-by", arguments.seriesBy, "FIELD,...",
                  "Default: hardware,framework,precision,spec,arm,folder")
        ->delimiter(',');
}

void addThreshold(CLI::App& app, Arguments& arguments)
{
    addRepeatable(app, "--threshold", arguments.compare.thresholds, "[METRIC=]PERCENT",
                  "Call any larger change real, whatever the noise");
}

void addComparison(CLI::App& app, Arguments& arguments)
{
    CompareArguments& compare = arguments.compare;
    addRepeatable(app, "--base", compare.base, "PATH", "A path of the base: results, or their recipes")
        ->check(notEmpty);
    addRepeatable(app, "--base-where", compare.baseWhere, "FIELD=VALUE",
                  "Keep the base to these points, such as one date");
    addRepeatable(app, "--candidate-where", compare.candidateWhere, "FIELD=VALUE", "The same for the candidate");
    addRepeatable(app, "--ignore", compare.ignored, "FIELD,...", "Pair points across this field, such as framework")
        ->delimiter(',');
    addRepeatable(app, "--history", compare.history, "PATH", "Earlier runs to learn the noise from");
    app.add_flag("--swap", compare.isSwapped, "Exchange base and candidate");
    addThreshold(app, arguments);
}

void addCandidate(CLI::App& app, Arguments& arguments)
{
    app.get_option("PATH")->description("BASE CANDIDATE; or one file with two results, or one source with two arms");
    addRepeatable(app, "--candidate", arguments.compare.candidate, "PATH", "A further path of the candidate")
        ->check(notEmpty);
}

void addLook(CLI::App& app, Arguments& arguments)
{
    app.add_flag("--log-x", arguments.logX, "Logarithmic x axis");
    app.add_flag("--log-y", arguments.logY, "Logarithmic y axis");
    app.add_flag("--labels", arguments.labels, "Write the concurrency beside front points");
    app.add_flag("--every-series", arguments.everySeries, "Draw every series, even more than ten in a panel");
    app.add_option_function<std::string>(
           "--theme", [&arguments](const std::string& name) { arguments.dark = name == "dark"; }, "Colours")
        ->check(CLI::IsMember({"light", "dark"}))
        ->type_name("");
}

void addImage(CLI::App& app, Arguments& arguments)
{
    app.add_option("-o,--output", arguments.output, "A folder for report.md and its charts; or one .png, .svg or .pdf")
        ->type_name("DIR|FILE")
        ->required();
    app.add_option("--title", arguments.title, "Default: the two metrics");
    app.add_option_function<int>(
           "--width", [&arguments](int pixels) { arguments.width = pixels; }, "In pixels; a PNG has twice as many")
        ->check(CLI::Range(480, 4000));
}

void addStatements(CLI::App& app, Statements& statements)
{
    addRepeatable(app, "--note", statements.notes, "TEXT", "A remark to keep with the results");
    addRepeatable(app, "--claim", statements.claims, "TEXT", "What the results are meant to show");
    addRepeatable(app, "--non-claim", statements.nonClaims, "TEXT", "What they must not be taken to show");
}

void addReport(CLI::App& app, Arguments& arguments)
{
    ReportArguments& report = arguments.report;
    app.add_flag("--compare", arguments.compare.isWithinOne, "Compare the two results or arms within PATH");
    app.add_option("--link-base", report.linkBase, "Where the folder will be published; default: relative links")
        ->type_name("URL");
    app.add_option("--update", report.update, "Also put the report into this document's marked region")
        ->type_name("FILE.md")
        ->check(notEmpty);
    app.add_flag("--step-summary", report.stepSummary, "Also append it to GitHub Actions' step summary");
    app.add_option("--images", report.images, "The format of its charts; default: png")
        ->check(CLI::IsMember({"png", "svg"}))
        ->type_name("");
    addStatements(app, report.statements);
    app.add_flag("--private", report.withholdsErrors, "Withhold error text, which may quote the dataset");
}

void addSnapshot(CLI::App& app, Arguments& arguments)
{
    SnapshotRequest& snapshot = arguments.snapshot;
    app.add_option("-o,--output", snapshot.path, "By convention NAME.sweep.json")->type_name("FILE")->required();
    addStatements(app, snapshot.statements);
    app.add_flag("--private", snapshot.withholdErrors, "Withhold error text, which may quote the dataset");
    addRepeatable(app, "--deny", snapshot.denied, "PATTERN",
                  "Save nothing if this regular expression matches anything");
}

void addVerification(CLI::App& app, Arguments& arguments)
{
    app.add_option("FILE", arguments.paths, "The snapshot")
        ->type_name("")
        ->expected(1)
        ->allow_extra_args(false)
        ->required();
    app.add_option("--sources", arguments.sourceFolder, "Where its sources are; default: where they were")
        ->type_name("DIR");
    addFormat(app, arguments);
}

void addRun(CLI::App& app, Arguments& arguments)
{
    RunArguments& run = arguments.run;
    CLI::Option* plan = app.add_option("PLAN", arguments.paths, "A YAML file; - is standard input")
                            ->type_name("")
                            ->expected(1)
                            ->allow_extra_args(false);
    app.add_flag("--demo", arguments.demo, "Run the built-in plan, on the simulated engine")->excludes(plan);
    app.add_option("-o,--output", arguments.output, "The folder for its points")->type_name("DIR")->check(notEmpty);
    app.add_flag("--plan-only", run.planOnly, "Check the plan, print each command and point, and start nothing");
    app.add_flag("--resume", run.resumes, "Measure the points that DIR lacks");
    app.add_flag("--retry-failed", run.retriesFailed, "Resume, and measure its failed points again");
    addFormat(app, arguments);
}

void addEngine(CLI::App& app, Arguments& arguments)
{
    const auto add = [&app]<class T>(const std::string& name, T& value, T low, T high, const std::string& help) {
        // Unlike CLI::Range, this refuses NaN.
        const auto check = [low, high](const std::string& text) {
            const bool isWithin =
                Range{static_cast<double>(low), static_cast<double>(high)}.holds(parseNumber(text).value_or(-1));
            return isWithin ? "" : fmt::format("expected a number from {} to {}, found '{}'", low, high, text);
        };
        app.add_option(name, value, fmt::format("{}; default: {}", help, value))
            ->type_name("N")
            ->check(check)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    };
    simulate::EngineOptions& engine = arguments.engine;
    add("--port", arguments.port, 0, 65'535, "On 127.0.0.1; 0 is any that is free");
    add("--max-num-seqs", engine.maxNumSeqs, 1, 65'536, "The batch of each rank; further requests queue");
    add("--max-model-len", engine.maxModelLen, 1, 1 << 24, "The context, in tokens");
    add("--data-parallel-size", engine.dataParallelSize, 1, 1024, "Ranks, behind a balancer that favours the first");
    add("--num-speculative-tokens", engine.numSpeculativeTokens, 0, 64, "The depth of each draft");
    add("--acceptance", engine.acceptance, 0.0, 1.0, "The chance that the next draft token is accepted");
    add("--seed", engine.seed, 0, 1'000'000'000, "Another one writes other text");
    add("--speed", engine.speed, 0.001, 1000.0, "Divides every time");
}

void addMetricsFooter(CLI::App& app, Arguments& /*arguments*/)
{
    app.footer(metricsHelp);
}

struct Command {
    std::string name;
    std::string summary;
    std::vector<void (*)(CLI::App&, Arguments&)> optionGroups;
    ExitStatus (*run)(const Invocation&, Console);
    /// Empty if it takes none.
    std::string input = "a PATH";
};

const std::vector<Command>& subcommands()
{
    static const std::vector<Command> commands{
        {"points", "List every point, normalised", {addSources, addFormat}, runPoints},
        {"front",
         "Print the Pareto fronts",
         {addSources, addAxes, addSeries, addReadOff, addFormat, addMetricsFooter},
         runFront},
        {"lint", "Check recipes and results for what makes a curve mislead", {addSources, addLint}, runLint},
        {"compare",
         "Pair the points of two sides, and give a verdict",
         {addSources, addCandidate, addComparison, addAxes, addFormat},
         runCompare},
        {"arms", "List each arm's speed-up over its base arm", {addSources, addFormat}, runArms},
        {"history",
         "Follow each series over its dates",
         {addSources, addAxes, addReadOff, addThreshold, addFormat},
         runHistory},
        {"export",
         "Write a report for a pull request, or one image",
         {addSources, addImage, addReport, addComparison, addAxes, addSeries, addReadOff, addLook, addMetricsFooter},
         runExport},
        {"snapshot save",
         "Retain results in one file that is fit to commit",
         {addSources, addSnapshot},
         runSnapshotSave},
        {"snapshot verify",
         "Check that a snapshot and its sources are unchanged",
         {addVerification},
         runSnapshotVerify},
        {"run", "Start a server, measure it, and keep the points", {addRun}, runRun, "a PLAN"},
        {"simulate", "Serve a simulated engine on loopback, to try runs without a GPU", {addEngine}, runSimulate, ""},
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
    app.footer(footer + "\nExit status: 0 fine; 1 an error-level finding, a regression, sides that do not compare, a "
                        "failed run or check;\n"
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
                         {addSources, addAxes, addSeries, addReadOff, addLook, addOverview},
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

    const auto invocation = interpret(arguments);
    if (!invocation) {
        return refuse(invocation.error(), console);
    }
    if (isSubcommand && !command.input.empty() && invocation->request.paths.empty() && !arguments.lint.explain) {
        return refuse(fmt::format("{} needs {}, or --demo", command.name, command.input), console);
    }
    const ExitStatus status = command.run(*invocation, console);
    return console.out.flush() ? status : refuse("the output could not be written", console);
}

} // namespace sweepscope
