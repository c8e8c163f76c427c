#include "core/bench/draft/carried_plan.h"

#include "core/bench/draft/draft.h"
#include "core/bench/plan/plan_editing.h"
#include "core/bench/plan/plan_reader.h"
#include "core/bench/runner/run_folder.h"
#include "core/model/canonical_names.h"
#include "core/model/finding.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace sweepscope {
namespace {

/// Nothing unless the text is a sound plan that has this arm.
std::optional<std::string> withOnlyArm(std::string text, const std::string& arm)
{
    const PlanReading reading = readPlan(text, "plan");
    if (!reading.problems.empty() || std::ranges::count(reading.plan.arms, arm, &PlanArm::name) == 0) {
        return std::nullopt;
    }
    for (const PlanArm& other : reading.plan.arms) {
        text = other.name == arm ? text : withField(text, {"arms", other.name}, "");
    }
    return withField(text, {{}, "max-repeats"}, "");
}

std::string originOf(const Point& point)
{
    return fmt::format("{}, line {}", fileNameOf(point.source.file->displayPath), point.source.line);
}

/// A local run keeps its plan, with the values that its points hide.
std::optional<CarriedPlan> fromItsOwnPlan(const Point& point)
{
    const auto run =
        point.repeat > 0 && !point.isRetained()
            ? pastRunAt(point.source.file->diskPath.substr(0, point.source.file->diskPath.rfind("/points/")))
            : std::nullopt;
    auto text = run && run->manifest.id == point.sweep.text()
                    ? withOnlyArm(run->manifest.planText, point.label(Label::Arm).text())
                    : std::nullopt;
    if (!run || !text) {
        return std::nullopt;
    }
    const auto set = [&text = *text](const PlanField& field, std::optional<double> value) {
        text = withField(text, field, value ? exact(*value) : "");
    };
    constexpr auto list = PlanField::Shape::List;
    if (point.steering && point.steering->search) {
        set({{}, "search"}, {});
        set({{}, "requests"}, point.figures[Metric::Completed].value_or(0) + point.figures[Metric::Failed].value_or(0));
    }
    set({{}, "conc", list}, point.figures[Metric::Concurrency]);
    set({{}, "rate", list}, point.figures[Metric::RequestRate]);
    if (!fieldOf(*text, {"workload", "isl"}).value_or("").empty()) {
        set({"workload", "isl", list}, point.figures[Metric::Isl]);
        set({"workload", "osl", list}, point.figures[Metric::Osl]);
    }
    return CarriedPlan{headingOf(originOf(point), {}) + *text, run->manifest.planFolder};
}

/// A wrong label would be on every new point, so the user gives it.
void leaveHardware(const std::string& hardware, Draft& draft)
{
    if (!hardware.empty()) {
        draft.lose(fmt::format("The hardware, {}: set hardware to this machine's.", hardware));
    }
}

/// A script counts its requests anew for each concurrency, most often as a multiple of it.
void fitRequests(const std::map<int, int>& requestsByConcurrency, Draft& draft)
{
    std::set<int> counts;
    std::set<double> multiples;
    for (const auto& [concurrency, requests] : requestsByConcurrency) {
        counts.insert(requests);
        multiples.insert(static_cast<double>(requests) / concurrency);
    }
    if (counts.size() < 2) {
        return;
    }
    if (const double multiple = *multiples.begin(); multiples.size() == 1 && multiple == std::round(multiple)) {
        draft.requests = exact(multiple) + 'x';
    } else {
        draft.lose(fmt::format("The number of requests at each concurrency: all send {}.", draft.requests));
    }
}

/// Where a master config names none.
std::string checkpointOf(const Recipe& recipe)
{
    const Worker* worker = recipe.worker(EngineRole::Aggregated);
    return worker != nullptr && worker->checkpoint ? worker->checkpoint->at.value : recipe.textOf("model.path");
}

} // namespace

CarriedPlan planFor(const Point& point)
{
    if (auto own = fromItsOwnPlan(point)) {
        return std::move(*own);
    }
    Draft draft;
    draft.origin = originOf(point);
    draft.framework = point.label(Label::Framework).text();
    draft.precision = point.label(Label::Precision).text();
    draft.model = point.label(Label::Checkpoint).text();
    takeClient(point, draft);
    if (const Recipe* recipe = point.join ? point.join->recipe : nullptr;
        recipe != nullptr && !recipe->written.values.empty()) {
        draft.origin += ", and its recipe " + recipe->name();
        draft.model = draft.model.empty() ? point.join->sweep->model : draft.model;
        takeServer(*recipe, draft);
        takeClient(*recipe, draft);
    } else {
        takeServer(point, draft);
    }
    if (draft.model.empty()) {
        draft.lose("The model's checkpoint, which is not recorded.");
    }
    leaveHardware(point.label(Label::Hardware).text(), draft);
    return {draft.text()};
}

CarriedPlan planFor(const Sweep& sweep, const Block& block, const RecipeList& recipes)
{
    const Recipe& recipe = *recipes.back();
    if (const auto text = recipe.kind == Recipe::Kind::Serving
                              ? withOnlyArm(std::string(recipe.file->text()), recipe.variant)
                              : std::nullopt) {
        return {headingOf(recipe.name(), {}) + *text, std::string(folderOf(recipe.file->diskPath()))};
    }
    Draft draft;
    draft.origin = recipe.name();
    draft.framework = canonical::framework(sweep.framework);
    draft.precision = sweep.precision;
    draft.model = sweep.model.empty() ? checkpointOf(recipe) : sweep.model;
    draft.isl = block.isl ? std::optional(block.isl->value) : std::nullopt;
    draft.osl = block.osl ? std::optional(block.osl->value) : std::nullopt;
    takeServer(recipe, draft);
    takeClient(recipe, draft);
    if (const Effective* rate = recipe.known(Measured::RequestRate)) {
        draft.rate = parseNumber(rate->value);
    }
    // A script may start its server differently for each concurrency.
    std::vector<std::string> others;
    std::map<int, int> requests;
    for (const Recipe* each : recipes) {
        Draft own;
        own.framework = draft.framework;
        takeServer(*each, own);
        for (const int concurrency : each->concurrencies) {
            if (own.flags == draft.flags && own.env == draft.env) {
                addOnce(draft.concurrencies, concurrency);
                if (const std::optional<Count>& prompts = each->prompts; prompts && concurrency > 0) {
                    requests[concurrency] = prompts->value;
                }
            } else {
                addOnce(others, std::to_string(concurrency));
            }
        }
    }
    fitRequests(requests, draft);
    if (!others.empty()) {
        draft.lose(fmt::format("Concurrency {}, for which the server has other flags.", listed(others)));
    }
    leaveHardware(sweep.runner, draft);
    return {draft.text()};
}

} // namespace sweepscope
