#include "core/sources/snapshot/stored_eval.h"

#include "core/sources/snapshot/stored_point.h"

namespace sweepscope::snapshot {

void writeEval(const Eval& eval, Output& out)
{
    json::Writer& writer = out.raw();
    out.text("task", eval.task.text());
    writer.beginArray("scores");
    for (const Score& score : eval.scores) {
        writer.beginObject();
        out.text("metric", score.metric.text());
        writer.number("value", score.value);
        if (const auto error = score.error) {
            writer.number("stderr", *error);
        }
        out.flag("lower_is_better", score.better == Better::Lower);
        writer.end();
    }
    writer.end();
    for (const auto& [key, count] : {std::pair("samples", eval.samples), std::pair("own_record", eval.ownRecord)}) {
        if (count) {
            writer.number(key, *count);
        }
    }
    out.flag("subtask", eval.isSubtask);
    if (const auto& floor = eval.floor) {
        writer.beginObject("floor");
        writer.number("value", floor->value);
        out.text("citation", floor->citation);
        writer.end();
    }
    Point subject = eval.subject;
    subject.id = "eval";
    writer.beginObject("subject");
    writePoint(subject, ErrorText::None, out);
    writer.end();
}

Outcome<Eval> readEval(const json::Value& stored, const json::Value& origins)
{
    auto subject = readPoint(stored["subject"], origins);
    if (!subject || stored["task"].text.empty()) {
        return failure(subject ? "it names no task" : subject.error());
    }
    Eval eval{Symbol(stored["task"].text), {},
              stored["samples"].count(),   stored["subtask"].boolean() == true,
              std::move(*subject),         stored["own_record"].count()};
    for (const json::Value& score : stored["scores"].children) {
        const auto value = score["value"].number();
        if (!value) {
            return failure(std::string("one of its scores has no value"));
        }
        eval.scores.push_back({Symbol(score["metric"].text), *value, score["stderr"].number(),
                               score["lower_is_better"].boolean() == true ? Better::Lower : Better::Higher});
    }
    if (const auto floor = stored["floor"]["value"].number()) {
        eval.floor = Cited{*floor, std::string(stored["floor"]["citation"].text)};
    }
    return eval;
}

} // namespace sweepscope::snapshot
