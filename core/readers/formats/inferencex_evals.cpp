#include "core/model/canonical_names.h"
#include "core/readers/formats/inferencex_common.h"
#include "core/readers/formats/reader.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {

// InferenceX's evals: rows of agg_eval_all.json and of the API's /evaluations, and the meta_env.json of one job.

extern const EvalReader inferencexEvalReader;
extern const EvalReader inferencexEvalSubjectReader;

namespace {

/// Most rows of one node say that they are disaggregated, and their GPU counts may be tp x ep, so neither is read.
void readEvaluatedTopology(RecordFields& fields)
{
    using inferencex::RoleKeys;
    const json::Value& row = fields.record();
    const Role prefill = inferencex::readRole(fields, RoleKeys::Prefill);
    const Role decode = inferencex::readRole(fields, RoleKeys::Decode);
    const bool isMultiNode = row["is_multinode"].boolean() == true;
    Topology topology{{}, decode.tp > 0 ? decode : prefill};
    if (isMultiNode && prefill.tp > 0 && decode.tp > 0 && (decode.workers != 0 || prefill.workers == 0)) {
        topology.prefill = prefill;
    } else if (isMultiNode && prefill.tp > 0) {
        topology.decode = prefill;
    } else if (row.has("tp")) {
        topology.decode = inferencex::readRole(fields, RoleKeys::Bare);
    }
    fields.point().setTopology(topology, Origin::recorded("tp, ep, dp_attention"));
}

void readEvaluated(RecordFields& fields)
{
    const bool isOfApi = fields.record().has("hardware");
    fields.label(Label::Model, isOfApi ? "model" : "model_prefix", canonical::modelOfPrefix);
    fields.label(Label::Hardware, "hardware", lowercase);
    fields.label(Label::Spec, "spec_method", lowercase);
    inferencex::readArtifactLabels(fields);
    fields.date("date");
    fields.label(Label::RunUrl, "run_url");
    readEvaluatedTopology(fields);
    Point& subject = fields.point();
    if (fields.record()["conc"].count() > 0) {
        fields.figure(Metric::Concurrency, "conc");
    }
    for (const Label label : allLabels()) {
        if (subject.label(label).text() == "unknown" || (isOfApi && label == Label::Checkpoint)) {
            subject.labels.erase(label);
        }
    }
    subject.settings.clear();
}

Outcome<void> readEvalRow(const json::Value& row, Place place, FileReading& reading)
{
    Eval eval{Symbol(row["task"].text)};
    RecordFields fields(row, eval.subject);
    readEvaluated(fields);
    const std::string within = row["metrics"].isObject() ? "metrics." : "";
    eval.samples = fields.count(within + "n_eff");
    const auto add = [&](const std::string& key, std::string_view metric) {
        const auto value = fields.number(within + key);
        if (value && !Range{0, 1}.holds(*value)) {
            fields.reject(fmt::format("{} should be a fraction from 0 to 1, but is {}", key, exact(*value)));
        } else if (value && eval.samples != 0) {
            eval.scores.push_back({Symbol(metric), *value, fields.number(within + key + "_se")});
        }
    };
    add("em_strict", "exact_match,strict-match");
    if (eval.scores.empty()) {
        add("score", row["score_name"].text == "em_strict" ? "exact_match,strict-match" : "acc");
    }
    add("em_flexible", "exact_match,flexible-extract");
    if (const auto& fault = fields.fault()) {
        return failure(*fault);
    }
    reading.add(std::move(eval), inferencexEvalReader.format, place);
    return {};
}

Outcome<void> readEvalSubject(const json::Value& record, Place place, FileReading& reading)
{
    Point subject;
    RecordFields fields(record, subject);
    readEvaluated(fields);
    if (const auto& fault = fields.fault()) {
        return failure(*fault);
    }
    subject.source = reading.sourceAt(inferencexEvalSubjectReader.format, place);
    reading.results().evalSubjects.push_back(std::move(subject));
    return {};
}

} // namespace

extern const EvalReader inferencexEvalReader{
    {.name = "inferencex-eval", .isOfInferencex = true},
    [](const json::Value& row) {
        return !row["task"].text.empty() && (row.has("hw") || row.has("hardware")) &&
               (row["metrics"].isObject() || row.mentions("score") || row.mentions("em_strict"));
    },
    readEvalRow};

extern const EvalReader inferencexEvalSubjectReader{{.name = "inferencex-eval-job", .isOfInferencex = true},
                                                    [](const json::Value& record) {
                                                        return record.has("hw") && record.has("framework") &&
                                                               record.has("dp_attention") &&
                                                               !record.mentions("tput_per_gpu");
                                                    },
                                                    readEvalSubject};

} // namespace sweepscope
