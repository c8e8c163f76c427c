#include "app/invocation.h"

#include "core/render/text/own_output.h"
#include "core/sources/side_loading.h"
#include "core/sources/source.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace sweepscope {
namespace {

Outcome<LoadRequest> requestOf(const Arguments& arguments)
{
    LoadRequest request;
    request.paths = arguments.paths;
    request.lint = arguments.lint.request;
    if (arguments.demo) {
        request.paths.emplace_back(demoPath);
    }
    for (const std::string& text : arguments.set) {
        const auto assignment = Assignment::parse(text);
        if (!assignment) {
            return failure("--set: " + assignment.error());
        }
        request.assignments.push_back(*assignment);
    }
    for (const std::string& text : arguments.labelsFrom) {
        const auto pattern = LabelPattern::parse(text);
        if (!pattern) {
            return failure("--labels-from: " + pattern.error());
        }
        request.labelPatterns.push_back(*pattern);
    }
    request.tables.decimal = arguments.decimal;
    request.ignoredFile = arguments.snapshot.path;
    if (std::error_code ignored; std::filesystem::exists(userHardwareFile(), ignored)) {
        request.hardwareFiles.push_back(userHardwareFile());
    }
    std::ranges::copy(arguments.hardwareTables, std::back_inserter(request.hardwareFiles));
    return request;
}

Outcome<ChartOptions> optionsOf(const Arguments& arguments)
{
    ChartOptions options;
    options.logX = arguments.logX;
    options.logY = arguments.logY;
    options.everySeries = arguments.everySeries;
    options.rate = arguments.rate;
    for (const auto& [text, axis] :
         {std::pair(&arguments.x, &options.axes.x), std::pair(&arguments.y, &options.axes.y)}) {
        if (text->empty()) {
            continue;
        }
        const auto metric = axisNamed(*text);
        if (!metric) {
            return failure(metric.error());
        }
        *axis = *metric;
    }
    if (!arguments.seriesBy.empty()) {
        options.seriesFields.clear();
    }
    for (const std::string& text : arguments.seriesBy) {
        const auto field = fieldNamed(trimmed(text));
        if (!field) {
            return failure("--series-by: " + field.error());
        }
        if (std::ranges::count(options.seriesFields, *field) == 0) {
            options.seriesFields.push_back(*field);
        }
    }
    return options;
}

} // namespace

void tell(std::string_view message, Console console)
{
    console.err << "sweepscope: " << withoutWorkflowCommands(printable(message)) << '\n';
}

void tellOfRedactions(const std::vector<std::string>& redacted, Console console)
{
    for (const std::string& what : redacted) {
        tell("redacted " + what, console);
    }
}

Outcome<Invocation> interpret(const Arguments& arguments)
{
    const auto request = requestOf(arguments);
    const auto options = optionsOf(arguments);
    if (!request || !options) {
        return failure(request ? options.error() : request.error());
    }
    Invocation invocation{arguments, *request, *options, {arguments.labels, arguments.readOffAt}};
    invocation.compare.axes = options->axes;
    const CompareArguments& compare = arguments.compare;
    invocation.compare.allowsMissing = compare.allowsMissing;
    invocation.sides = {{.recipes = compare.baseRecipes},
                        {.recipes = compare.candidateRecipes},
                        compare.ignored,
                        compare.thresholds,
                        compare.isSwapped,
                        compare.allowsMissing};
    for (const Outcome<void>& added :
         {addAll(invocation.request.tables, arguments.columns, "--column"),
          addAll(invocation.request.prices, arguments.prices, "--price"),
          addAll(invocation.request.slo, arguments.slo, "--slo"),
          addAll(invocation.options.filter, arguments.where, "--where"),
          addAll(invocation.sides.base.filter, compare.baseWhere, "--base-where"),
          addAll(invocation.sides.candidate.filter, compare.candidateWhere, "--candidate-where"),
          addAll(invocation.compare.ignored, compare.ignored, "--ignore"),
          addAll(invocation.compare.thresholds, compare.thresholds, "--threshold")}) {
        if (!added) {
            return failure(added.error());
        }
    }
    return invocation;
}

bool Invocation::namesSides() const
{
    return arguments.compare.isWithinOne || !arguments.compare.base.empty() || sides.base != SideChoice() ||
           sides.candidate != SideChoice();
}

View Invocation::view() const
{
    CompareChoice choice = sides;
    choice.base.sources = arguments.compare.base;
    return {options, annotations, namesSides() ? std::optional(choice) : std::nullopt};
}

void followStoredView(Invocation& invocation, Console console)
{
    const CompareArguments& compare = invocation.arguments.compare;
    const bool isAlone = invocation.request.paths.size() == 1 && compare.base.empty() && compare.candidate.empty();
    const auto stored = isAlone ? storedViewOf(invocation.request.paths.front()) : std::nullopt;
    if (!stored) {
        return;
    }
    const View view = invocation.view().orElse(*stored);
    if (view.options.filter != invocation.options.filter) {
        tell(fmt::format("the snapshot's view keeps to {}; any --where replaces that", view.options.filter.describe()),
             console);
    }
    invocation.options = view.options;
    invocation.annotations = view.annotations;
    if (stored->comparison && invocation.sides.base.filter.empty() && invocation.sides.candidate.filter.empty()) {
        CompareChoice& sides = invocation.sides = *stored->comparison;
        std::ranges::for_each(compare.ignored, [&sides](const std::string& field) { addOnce(sides.ignored, field); });
        sides.thresholds = compare.thresholds.empty() ? sides.thresholds : compare.thresholds;
        sides.isSwapped = compare.isSwapped;
        sides.allowsMissing = sides.allowsMissing || compare.allowsMissing;
        sides.noise = compare.history.empty() ? sides.noise : std::nullopt;
    }
}

void print(std::string_view result, const Invocation& invocation, Console console)
{
    // The other formats escape text in their own way.
    const bool isPlain =
        isAmong(invocation.arguments.format, std::array{OutputFormat::Text, OutputFormat::Csv, OutputFormat::Markdown});
    if (isPlain) {
        console.out << withoutWorkflowCommands(result);
        if (invocation.arguments.format == OutputFormat::Markdown) {
            console.out << '\n' << printedMark << '\n';
        }
    } else {
        console.out << result;
    }
}

void tellOfLoad(const Dataset& dataset, const LoadRequest& request, Console console)
{
    for (const Problem& problem : dataset.problemsAndQuestions()) {
        tell(describe(problem), console);
    }
    for (const std::string& notice : dataset.notices) {
        tell(notice, console);
    }
    for (const auto& [hardware, price] : request.prices.own) {
        if (!dataset.points.empty() && std::ranges::none_of(dataset.points, [&name = hardware](const Point& point) {
                return point.label(Label::Hardware).text() == name;
            })) {
            tell(fmt::format("--price {} was not applied, as no point has that hardware", hardware), console);
        }
    }
    if (!dataset.skippedFiles.empty()) {
        tell("passed over " + counted(dataset.skippedFiles.size(), "file") +
                 " of no known result format: " + joinAtMost(dataset.skippedFiles, 3),
             console);
    }
}

Dataset loadAndReport(const Invocation& invocation, Wanted wanted, Console console)
{
    LoadRequest request = invocation.request;
    request.wanted = wanted;
    Progress progress;
    Dataset dataset = load(request, progress);
    tellOfLoad(dataset, request, console);
    return dataset;
}

void keepToTheEnd(std::shared_ptr<const void> data, Console console)
{
    if (console.leftovers) {
        console.leftovers->push_back(std::move(data));
    }
}

std::shared_ptr<const Dataset> loadForGood(const Invocation& invocation, Wanted wanted, Console console)
{
    auto dataset = std::make_shared<const Dataset>(loadAndReport(invocation, wanted, console));
    keepToTheEnd(dataset, console);
    return dataset;
}

Outcome<PointList> pointsWanted(const Dataset& dataset, const Invocation& invocation)
{
    const Filter& filter = invocation.options.filter;
    PointList points = filter.withoutLimits().select(dataset.points);
    if (points.empty() && !filter.empty() && (!dataset.points.empty() || dataset.evals.empty())) {
        return failure("--where: " + filter.withoutLimits().whyNonePasses(Filter().select(dataset.points)));
    }
    for (const Limit& limit : filter.limits()) {
        if (std::ranges::none_of(points, [&limit](const Point* point) { return point->figures.has(limit.metric); })) {
            return failure(fmt::format("--where: no point records {}", info(limit.metric).name));
        }
    }
    for (const Field field : invocation.options.seriesFields) {
        if (const auto known = checkKnown(field, points); !known) {
            return failure("--series-by: " + known.error());
        }
    }
    return points;
}

Outcome<PointList> runsWithinLimits(const Dataset& dataset, const Invocation& invocation)
{
    const Filter& filter = invocation.options.filter;
    return pointsWanted(dataset, invocation).and_then([&filter](const PointList& runs) -> Outcome<PointList> {
        PointList meeting = filter.select(runs);
        if (meeting.empty() && !runs.empty()) {
            return failure("--where: " + filter.whyNonePasses(runs));
        }
        return meeting;
    });
}

ExitStatus statusOf(const Dataset& dataset)
{
    return dataset.problems.empty() ? ExitStatus::Fine : ExitStatus::BadInput;
}

ExitStatus refuse(std::string_view message, Console console)
{
    tell(message, console);
    return ExitStatus::BadInput;
}

} // namespace sweepscope
