#include "core/lint/accuracy_floors.h"

#include "core/model/canonical_names.h"
#include "core/model/limit.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {

AccuracyFloors AccuracyFloors::read(const yaml::Node& root, const std::string& path, std::vector<Problem>& problems)
{
    AccuracyFloors floors;
    const auto readTasks = [&](const std::string& model, const yaml::Node& tasks) {
        if (!tasks.isMap() && !tasks.isNull()) {
            problems.push_back({path, tasks.position.line, "expected tasks with their floors, as in gsm8k: 0.9"});
        }
        for (const yaml::Entry* entry : tasks.effectiveEntries()) {
            const double floor = valueIn(entry->value->text, Metric::Accuracy).value_or(-1);
            if (Range{0, 1}.holds(floor)) {
                floors.m_floors[{model, entry->key}] = {
                    floor, fmt::format("{}:{}", fileNameOf(path), entry->keyPosition.line)};
            } else {
                problems.push_back(
                    {path, entry->keyPosition.line,
                     fmt::format("the floor of {} should be a fraction or a percentage, such as 0.9 or 90%, not '{}'",
                                 entry->key, yaml::flowText(*entry->value))});
            }
        }
    };
    readTasks({}, root.find("default") != nullptr || root.find("models") != nullptr ? root["default"] : root);
    for (const yaml::Entry* model : root["models"].effectiveEntries()) {
        readTasks(canonical::modelOfPrefix(fileNameOf(model->key)), *model->value);
    }
    return floors;
}

std::optional<Cited> AccuracyFloors::of(const Eval& eval) const
{
    const std::string model = canonical::modelOfPrefix(fileNameOf(eval.subject.label(Label::Model).text()));
    for (const auto& key : {std::pair(model, eval.task.text()), std::pair(std::string(), eval.task.text())}) {
        if (const auto found = m_floors.find(key); found != m_floors.end()) {
            return found->second;
        }
    }
    // It is meant for InferenceX's own tasks, and would fail any model on a hard one.
    const bool isOfInferencex = eval.subject.source.format->isOfInferencex || eval.subject.labels.has(Label::Runner);
    return isOfInferencex && m_floors.contains({}) ? std::optional(m_floors.at({})) : std::nullopt;
}

} // namespace sweepscope
