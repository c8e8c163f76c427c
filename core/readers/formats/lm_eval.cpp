#include "core/model/canonical_names.h"
#include "core/readers/formats/eval_context.h"
#include "core/readers/formats/reader.h"
#include "core/readers/tables/accuracy_heading.h"
#include "core/readers/tables/cell.h"
#include "core/support/dates.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sweepscope {

// EleutherAI's lm-evaluation-harness: its results file, and the table that it prints.

extern const EvalReader lmEvalReader;
extern const Format lmEvalTableFormat{.name = "lm-eval-table", .form = Format::Form::Printed};

namespace {

Symbol metricOf(std::string_view name, std::string_view filter)
{
    return Symbol(filter.empty() || filter == "none" ? std::string(name) : fmt::format("{},{}", name, filter));
}

Better usualDirectionOf(std::string_view metric)
{
    return contains(metric, "perplexity") || isOneOf(metric, {"bits_per_byte", "ter", "brier_score"}) ? Better::Lower
                                                                                                      : Better::Higher;
}

/// Scripts often save only the results, beside keys of their own.
bool isLmEval(const json::Value& record)
{
    const auto hasAnError = [](const json::Value& task) {
        return std::ranges::any_of(task.children,
                                   [](const json::Value& member) { return contains(member.key, "_stderr,"); });
    };
    return record["results"].isObject() && (record["versions"].isObject() || record["configs"].isObject() ||
                                            std::ranges::any_of(record["results"].children, hasAnError));
}

Outcome<std::vector<Score>> scoresOf(const json::Value& task, const json::Value& directions)
{
    const bool hasFilters =
        std::ranges::any_of(task.children, [](const json::Value& each) { return contains(each.key, ","); });
    std::vector<Score> scores;
    for (const json::Value& member : task.children) {
        const std::string_view name = member.key.substr(0, member.key.find(','));
        const std::string_view suffix = member.key.substr(name.size());
        if (hasFilters == suffix.empty() || name.ends_with("_stderr") ||
            isOneOf(name, {"alias", "name", "samples", "sample_len", " "})) {
            continue;
        }
        const auto value = member.number();
        if (!value && member.kind == json::Value::Kind::String && !isBlank(member.text)) {
            return failure(notANumber(fmt::format("{}: {}", task.key, member.key), member.text));
        }
        if (value) {
            const auto isHigher = directions[name].boolean();
            scores.push_back(
                {metricOf(name, suffix.substr(suffix.empty() ? 0 : 1)), *value,
                 task[fmt::format("{}_stderr{}", name, suffix)].number(),
                 isHigher.value_or(usualDirectionOf(name) == Better::Higher) ? Better::Higher : Better::Lower});
        }
    }
    return scores;
}

Point subjectOfResults(const json::Value& record)
{
    Point subject;
    const json::Value& config = record["config"];
    const json::Value& arguments = config["model_args"];
    for (const json::Value* name :
         {&record["model_name"], &arguments["pretrained"], &arguments["model"], &record["model"]}) {
        // Only its name: the folders above a checkpoint may be named after people.
        subject.offerLabel(Label::Model, canonical::modelOfPath(name->text), Origin::derived(name->key));
    }
    subject.offerLabel(Label::Model, modelInArguments(arguments.text), Origin::derived("config.model_args"));
    subject.offerLabel(Label::Date, dateOfUnixTime(record["date"].number()), Origin::derived("date, in UTC"));
    if (config.mentions("limit")) {
        subject.offerSetting(eval_conditions::limit,
                             config.has("limit") ? plainCondition(config["limit"].text) : "none");
    }
    if (record.mentions("chat_template")) {
        subject.offerSetting(eval_conditions::chatTemplate, record.has("chat_template") ? "on" : "off");
    }
    return subject;
}

Outcome<void> readLmEval(const json::Value& record, Place place, FileReading& reading)
{
    const json::Value& results = record["results"];
    std::set<std::string_view> subtasks;
    for (const json::Value& group : record["group_subtasks"].children) {
        if (!scoresOf(results[group.key], {}).value_or(std::vector<Score>()).empty()) {
            std::ranges::transform(group.children, std::inserter(subtasks, subtasks.end()), &json::Value::text);
        }
    }
    const Point subject = subjectOfResults(record);
    Outcome<void> outcome =
        results.children.empty() ? failure(std::string("lm-eval's results hold no task")) : Outcome<void>();
    for (const json::Value& task : results.children) {
        const auto scores = scoresOf(task, record["higher_is_better"][task.key]);
        // A group may be only a heading.
        if (!scores || (scores->empty() && !record["group_subtasks"][task.key].children.empty())) {
            outcome = scores ? outcome : failure(scores.error());
            continue;
        }
        const auto samples = record["n-samples"][task.key]["effective"].count();
        Eval eval{Symbol(task.key), samples == 0 ? std::vector<Score>() : *scores, samples,
                  subtasks.contains(task.key) || (subtasks.empty() && trimmed(task["alias"].text).starts_with("- ")),
                  subject};
        eval.subject.offerSetting(eval_conditions::shots, plainCondition(record["n-shot"][task.key].text));
        eval.subject.offerSetting(eval_conditions::taskVersion, plainCondition(record["versions"][task.key].text));
        reading.add(std::move(eval), lmEvalReader.format, place);
    }
    return outcome;
}

Outcome<Score> scoreInRow(const Grid& grid, const GridRow& row, std::string_view filter)
{
    if (const auto fault = grid.faultIn(row)) {
        return failure(*fault);
    }
    const DecimalMark mark = grid.decimalMark(grid.column("value")).value_or(DecimalMark::Point);
    const std::string_view metric = grid.cell(row, "metric");
    const auto value = plainNumber(grid.cell(row, "value"), mark);
    if (!value) {
        return failure(notANumber("Value", grid.cell(row, "value")));
    }
    return Score{metricOf(metric, filter), *value,
                 plainNumber(trimmed(replaced(grid.cell(row, "stderr"), "±", "")), mark),
                 isAmong("↓", row.cells) ? Better::Lower : usualDirectionOf(metric)};
}

/// `tasks` is the column of their names; people cut that off where there is only one.
void readLmEvalTable(const Grid& grid, std::optional<std::size_t> tasks, const Eval& above, FileReading& reading)
{
    std::vector<std::pair<Eval, Place>> evals;
    bool hasScoredGroup = false;
    for (const GridRow& row : grid.rows) {
        const std::string_view metric = grid.cell(row, "metric");
        const std::string name = tasks ? std::string(row.cell(*tasks)) : taskNamedIn(grid.title + " " + grid.prose);
        if (tasks ? name.find_first_not_of("- ") != std::string::npos : evals.empty()) {
            const bool isIndented = name.starts_with('-');
            hasScoredGroup = isIndented ? hasScoredGroup : !metric.empty();
            Eval eval{
                Symbol(name.substr(name.find_first_not_of("- "))), {}, {}, isIndented && hasScoredGroup, above.subject};
            eval.subject.offerSetting(eval_conditions::shots, plainCondition(grid.cell(row, "n-shot")));
            eval.subject.offerSetting(eval_conditions::taskVersion, plainCondition(grid.cell(row, "version")));
            evals.emplace_back(std::move(eval), row.place);
        }
        if (evals.empty() || metric.empty() || metric == "samples") {
            continue;
        }
        if (const auto score = scoreInRow(grid, row, grid.cell(row, "filter"))) {
            evals.back().first.scores.push_back(*score);
        } else {
            reading.report(row.place.line, score.error(), row.isOpen);
        }
    }
    for (auto& [eval, place] : evals) {
        if (!eval.scores.empty()) {
            reading.add(std::move(eval), lmEvalTableFormat, place);
        }
    }
}

} // namespace

void readLmEvalTables(std::vector<Grid>& grids, FileReading& reading)
{
    bool followsTasks = false;
    EvalContext context(reading.text());
    std::erase_if(grids, [&](const Grid& grid) {
        const auto tasks = grid.column("tasks") ? grid.column("tasks") : grid.column("task");
        const auto names = tasks ? tasks : grid.column("groups");
        if ((!names && !grid.column("filter")) || !grid.column("metric") || !grid.column("value") ||
            !grid.column("stderr")) {
            return false;
        }
        // The table of groups repeats rows of the one before it.
        if (!std::exchange(followsTasks, tasks.has_value()) || !grid.column("groups")) {
            readLmEvalTable(grid, names, context.evalAt(grid.header.place), reading);
        }
        return true;
    });
}

extern const EvalReader lmEvalReader{{.name = "lm-eval"}, isLmEval, readLmEval};

} // namespace sweepscope
