#include "app/options.h"

#include "core/bench/slurm/batch_script.h"
#include "core/support/lists.h"
#include "core/support/shell/text.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

namespace sweepscope::options {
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

/// Unlike CLI::Range, this refuses NaN.
std::function<std::string(const std::string&)> numberWithin(double low, double high)
{
    return [low, high](const std::string& text) {
        return Range{low, high}.holds(parseNumber(text).value_or(-1))
                   ? ""
                   : fmt::format("expected a number from {} to {}, found '{}'", low, high, text);
    };
}

CLI::Option* addOne(CLI::App& app, const std::string& name, Arguments& arguments, const std::string& help)
{
    return app.add_option(name, arguments.paths, help)->type_name("")->expected(1)->allow_extra_args(false);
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

std::string metricsHelp()
{
    std::string help = "Metrics:\n";
    for (const MetricInfo& row : allMetrics()) {
        if (row.better != Better::Neither) {
            help += fmt::format("  {:<32}{}: {}\n", row.name, labelWithUnit(row.metric), meaning(row.metric));
        }
    }
    return help;
}

void addPairing(CLI::App& app, Arguments& arguments)
{
    app.add_flag("--allow-missing", arguments.compare.allowsMissing, "Judge only what both sides have");
    addRepeatable(app, "--ignore", arguments.compare.ignored, "FIELD,...",
                  "Pair points across this field, such as framework")
        ->delimiter(',');
}

void addStatements(CLI::App& app, Statements& statements)
{
    addRepeatable(app, "--note", statements.notes, "TEXT", "A remark to keep with the results");
    addRepeatable(app, "--claim", statements.claims, "TEXT", "What the results are meant to show");
    addRepeatable(app, "--non-claim", statements.nonClaims, "TEXT", "What they must not be taken to show");
}

void addDisclosure(CLI::App& app, Disclosure& disclosure)
{
    CLI::Option* all = app.add_flag_callback(
        "--error-text", [&disclosure] { disclosure.errorText = ErrorText::All; },
        "Keep servers' answers to requests, which may quote prompts");
    app.add_flag_callback(
           "--private", [&disclosure] { disclosure.errorText = ErrorText::None; },
           "Withhold the lines of start-up logs too")
        ->excludes(all);
    addRepeatable(app, "--deny", disclosure.denied, "PATTERN",
                  "Save nothing if this regular expression matches anything");
}

} // namespace

void addSources(CLI::App& app, Arguments& arguments)
{
    app.add_option("PATH", arguments.paths, "Files, folders or archives; - is standard input")->type_name("");
    app.add_flag("--demo", arguments.demo, "Use the built-in demo");
    addReading(app, arguments);
}

void addReading(CLI::App& app, Arguments& arguments)
{
    addRepeatable(app, "--where", arguments.where, "FIELD=VALUE|LIMIT",
                  "Keep the points with this value, or one of A,B; or within a limit such as 'ttft_p99_ms<2000'");
    addRepeatable(app, "--set", arguments.set, "[PATH:]FIELD=VALUE",
                  "Supply what files do not record, or correct an inference; any other key is a tag");
    addRepeatable(app, "--labels-from", arguments.labelsFrom, "PATTERN",
                  "Read fields from paths, as in '{hardware}_x_{gpus}_*'");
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
    addRepeatable(app, "--price", arguments.prices, "owned|rented|HW=USD",
                  "Which price of a GPU-hour to use, or your own; default: owned");
    addRepeatable(app, "--slo", arguments.slo, "ttft=MS,tpot=MS,e2e=MS",
                  "Limits on each request, which give goodput and slo_attainment");
    app.add_option("--recipes", arguments.lint.request.externalRecipes,
                   "A checkout of srt-slurm, for recipes that lie there")
        ->type_name("DIR");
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

void addRate(CLI::App& app, Arguments& arguments)
{
    app.add_option_function<double>(
           "--rate", [&arguments](double rate) { arguments.rate = rate; },
           "Give the replicas, GPUs and dollars an hour for this rate")
        ->type_name("REQ_PER_S")
        ->check(numberWithin(0.000001, 1e9));
}

void addTop(CLI::App& app, Arguments& arguments)
{
    app.add_option_function<std::size_t>(
           "--top", [&arguments](std::size_t count) { arguments.top = count; },
           "Of each panel; default: 10, or all in JSON and CSV")
        ->type_name("N")
        ->check(numberWithin(1, 1e9));
}

void addSeries(CLI::App& app, Arguments& arguments)
{
    addRepeatable(app, "--series-by", arguments.seriesBy, "FIELD,...",
                  "Default: hardware,framework,precision,spec,arm,folder,tags")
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
    app.add_option("--base-recipes", compare.baseRecipes, "The recipes that the base ran with")
        ->type_name("DIR[@REV]")
        ->check(notEmpty);
    app.add_option("--candidate-recipes", compare.candidateRecipes, "The same for the candidate")
        ->type_name("DIR[@REV]")
        ->check(notEmpty);
    addPairing(app, arguments);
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
}

void addTheme(CLI::App& app, Arguments& arguments)
{
    app.add_option_function<std::string>(
           "--theme", [&arguments](const std::string& name) { arguments.dark = name == "dark"; }, "Colours")
        ->check(CLI::IsMember({"light", "dark"}))
        ->type_name("");
}

void addImage(CLI::App& app, Arguments& arguments)
{
    app.add_option("-o,--output", arguments.output,
                   "A folder for report.md and its charts; or one .html, .png, .svg or .pdf")
        ->type_name("DIR|FILE")
        ->required();
    app.add_option("--title", arguments.title, "Default: the two metrics");
    app.add_option_function<int>(
           "--width", [&arguments](int pixels) { arguments.width = pixels; }, "In pixels; a PNG has twice as many")
        ->check(CLI::Range(480, 4000));
}

void addWithinOne(CLI::App& app, Arguments& arguments)
{
    app.add_flag("--compare", arguments.compare.isWithinOne, "Compare the two results or arms within PATH");
}

void addReport(CLI::App& app, Arguments& arguments)
{
    ReportArguments& report = arguments.report;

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
    addDisclosure(app, report.disclosure);
}

void addSnapshot(CLI::App& app, Arguments& arguments)
{
    SnapshotRequest& snapshot = arguments.snapshot;
    app.add_option("-o,--output", snapshot.path, "By convention NAME.sweep.json")->type_name("FILE")->required();
    addStatements(app, snapshot.statements);
    addDisclosure(app, snapshot.disclosure);
}

void addVerification(CLI::App& app, Arguments& arguments)
{
    addOne(app, "FILE", arguments, "The snapshot")->required();
    app.add_option("--sources", arguments.sourceFolder, "Where its sources are; default: where they were")
        ->type_name("DIR");
    addFormat(app, arguments);
}

void addDemoFolder(CLI::App& app, Arguments& arguments)
{
    app.add_option("FOLDER", arguments.output, "A new or empty folder")->type_name("")->check(notEmpty)->required();
}

void addRun(CLI::App& app, Arguments& arguments)
{
    RunArguments& run = arguments.run;
    CLI::Option* plan = addOne(app, "PLAN", arguments, "A YAML file; - is standard input");
    app.add_flag("--demo", arguments.demo, "Run the built-in plan, on the simulated engine")->excludes(plan);
    app.add_option("-o,--output", arguments.output, "The folder for its points")->type_name("DIR")->check(notEmpty);
    app.add_flag("--plan-only", run.planOnly, "Check the plan, print each command and point, and start nothing");
    app.add_flag("--resume", run.resumes, "Measure the points that DIR lacks");
    app.add_flag("--retry-failed", run.retriesFailed, "Resume, and measure its failed points again");
    app.add_option("--slurm", run.slurm, "Submit each arm as a job; the arguments that follow go to sbatch")
        ->type_name("[SBATCH_ARGS]");
    app.add_option(std::string(slurm::jobOption), run.job)->expected(2)->group("");
    addFormat(app, arguments);
}

std::vector<std::string> withSbatchArgumentsJoined(const CLI::App& app, const std::vector<std::string>& words)
{
    const auto isOurs = [&app](const std::string& word) {
        return word.starts_with('-') && app.get_option_no_throw(word.substr(0, word.find('='))) != nullptr;
    };
    const auto option = std::ranges::find(words, "--slurm");
    if (option == words.end() || !isOurs(*option)) {
        return words;
    }
    const auto first = option + 1;
    const bool hasArguments = first != words.end() && first->starts_with('-') && *first != "-";
    const auto end = hasArguments ? std::find_if(first, words.end(), isOurs) : first;
    std::vector<std::string> joined(words.begin(), option);
    // One word may be a whole quoted line. The blank keeps an empty value from being taken for a missing one.
    joined.push_back("--slurm= " + (end - first == 1 ? *first : shell::quotedLine({first, end})));
    joined.insert(joined.end(), end, words.end());
    return joined;
}

void addEngine(CLI::App& app, Arguments& arguments)
{
    const auto add = [&app]<class T>(const std::string& name, T& value, T low, T high, const std::string& help) {
        app.add_option(name, value, fmt::format("{}; default: {}", help, value))
            ->type_name("N")
            ->check(numberWithin(low, high))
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

void addServices(CLI::App& app, Arguments& arguments)
{
    using Caching = remote::Services::Caching;
    remote::Services& services = arguments.services;
    const auto isUrl = [](const std::string& text) {
        return text.starts_with("https://") || text.starts_with("http://") ? "" : "it must start with https://";
    };
    app.add_option("--github-api", services.githubApi, "Default: that of the URL's host")
        ->type_name("URL")
        ->check(isUrl);
    app.add_option("--inferencex-api", services.inferencexApi, "Its base URL, ending in /api/v1")
        ->type_name("URL")
        ->check(isUrl);
    app.add_option("--cache", services.cacheFolder, "Default: sweepscope in the user's cache folder")
        ->type_name("DIR")
        ->check(notEmpty);
    CLI::Option* offline =
        app.add_flag_callback("--offline", [&services] { services.caching = Caching::Offline; }, "Use only the cache");
    app.add_flag_callback(
           "--refresh", [&services] { services.caching = Caching::Refresh; }, "Ask again for every list that is cached")
        ->excludes(offline);
    app.add_option_function<double>(
           "--timeout", [&services](double seconds) { services.timeout = std::chrono::duration<double>(seconds); },
           "For a server that sends nothing; default: 30")
        ->type_name("SECONDS")
        ->check(numberWithin(0.1, 3600.0));
    addRepeatable(app, "--artifact", arguments.fetch.artifacts, "NAME",
                  "Take these artifacts of a run instead; * matches any text");
}

void addFetch(CLI::App& app, Arguments& arguments)
{
    FetchArguments& fetch = arguments.fetch;
    addOne(app, "URL", arguments, "A pull request, an Actions run, rows of the InferenceX API, or inferencex:MODEL");
    app.add_option("-o,--output", arguments.output, "The folder for the results")->type_name("DIR")->check(notEmpty);
    CLI::Option* follow = app.add_flag("--follow", fetch.follows, "Go on until the run has ended");
    app.add_option("--poll", fetch.pollSeconds, "Between two looks, at the least; default: 30")
        ->type_name("SECONDS")
        ->check(numberWithin(0.01, 3600.0))
        ->needs(follow);
    app.add_flag("--logs", fetch.withLogs, "Also take server logs, telemetry and per-request records");
    CLI::Option* date =
        app.add_option("--date", fetch.date, "The API's rows as of this day")->type_name("DATE")->check(notEmpty);
    app.add_option("--history", fetch.history, "Its rows of all dates, for lengths like 8k/1k or for agentic")
        ->type_name("WORKLOAD")
        ->check(notEmpty)
        ->excludes(date);
    app.add_flag("--models", fetch.listsModels, "List its models");
    addFormat(app, arguments);
}

void addReview(CLI::App& app, Arguments& arguments)
{
    ReviewArguments& review = arguments.review;
    const auto addText = [&app](const std::string& name, std::string& value, const std::string& type,
                                const std::string& help) {
        app.add_option(name, value, help)->type_name(type)->check(notEmpty);
    };
    addOne(app, "PR_URL", arguments, "A pull request; or none, with --base");
    addText("-o,--output", arguments.output, "DIR", "The folder for report.md, its charts and what is fetched");
    addText("--repo", review.repository, "DIR", "A clone to read the recipes from");
    addText("--base", review.base, "REV", "For a local change: the branch that it is to be merged into");
    addText("--rev", review.revision, "REV", "Its head; default: the files on disk");
    addRepeatable(app, "--results", review.results, "PATH|URL", "Default: the pull request's run")->check(notEmpty);
    addRepeatable(app, "--baseline", review.baseline, "PATH|URL", "Default for a pull request: the InferenceX API")
        ->check(notEmpty);
    addText("--baseline-date", review.baselineDate, "DATE", "The API's rows as of this day");
    app.add_flag("--comment", review.comments, "Post the report, or update the earlier comment");
    addText("--title", arguments.title, "TEXT", "Default: the pull request's");
    addPairing(app, arguments);
    addThreshold(app, arguments);
    addFormats(app, arguments, true);
}

void addMetricsFooter(CLI::App& app, Arguments& /*arguments*/)
{
    app.footer(metricsHelp);
}

} // namespace sweepscope::options
