#include "core/model/canonical_names.h"
#include "core/model/run_format.h"
#include "core/model/steering.h"
#include "core/readers/console/launch_facts.h"
#include "core/readers/formats/bench_serving_common.h"
#include "core/readers/formats/reader.h"
#include "core/readers/run_manifest.h"
#include "core/recipes/commands/server_command.h"
#include "core/support/digest.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

Failure failureIn(const json::Value& own)
{
    if (!own.has("reason")) {
        return {"it records no status"};
    }
    if (own["schema"].count() == 1) {
        return Failure::ofUnmarked(own["reason"].text);
    }
    const bool isOfStartUp = own["failed_to_start"].boolean() == true;
    return Failure::of(own["reason"].text, isOfStartUp ? Failure::Quoted::StartUpLog : Failure::Quoted::Answer);
}

/// What a point and a gate both have.
void readCommon(RecordFields& fields)
{
    const json::Value& own = fields.record()["sweepscope"];
    Point& point = fields.point();
    if (const auto known = checkRunSchema(own); !known) {
        fields.reject(known.error());
        return;
    }
    bench_serving::setModel(point, fields.record()["model_id"].text, "model_id");
    fields.date("date");
    fields.label(Label::Arm, "sweepscope.arm");
    fields.label(Label::Hardware, "sweepscope.labels.hardware", lowercase);
    fields.label(Label::Framework, "sweepscope.labels.framework", canonical::framework);
    fields.label(Label::Precision, "sweepscope.labels.precision", canonical::precision);
    fields.label(Label::Spec, "sweepscope.labels.spec", lowercase);
    fields.label(Label::Image, "sweepscope.labels.image");
    if (!point.labels.has(Label::Hardware) && !point.labels.has(Label::Arm)) {
        fields.label(Label::Folder, "sweepscope.name");
    }
    if (own["status"].text != name(Status::Ok)) {
        point.fail(failureIn(own));
    }
    for (const json::Value& note : own["notes"].children) {
        point.notes.emplace_back(note.text);
    }
    point.sweep = Symbol(own["run"].text);
    point.run = Symbol(fmt::format("{} {}", own["run"].text, own["point"].text));
}

void readPoint(RecordFields& fields)
{
    const json::Value& own = fields.record()["sweepscope"];
    Point& point = fields.point();
    readCommon(fields);
    for (const Metric metric : run_format::ownFigures) {
        fields.figure(metric, fmt::format("sweepscope.figures.{}", info(metric).name));
    }
    bench_serving::readMeasurements(fields);
    fields.label(Label::Scenario, "sweepscope.labels.scenario");
    fields.label(Label::Dataset, "sweepscope.labels.dataset");
    point.unverified = Symbol(own["unverified"].text);
    point.variant = Symbol(own["server"].text);
    point.repeat = own["repeat"].count().value_or(0);
    if (const auto steering = Steering::read(own)) {
        point.steering = *steering;
    } else {
        fields.reject(steering.error());
    }
    // An endpoint outlives the run. Its prompts follow from the seed, or from the file that is replayed.
    if (own["command"].children.empty()) {
        point.replay = Symbol(Digest::of(
            fmt::format("{} {}", own["server"].text, own[own.has("replay_sha256") ? "replay_sha256" : "seed"].text)));
    }
    if (own["first_arm"].boolean() == true) {
        point.remarks.isFirstArm = true;
        point.notes.emplace_back("It is the first arm of its plan.");
    }
    for (const json::Value& setting : own["settings"].children) {
        fields.setting(setting.key, setting);
    }
    std::vector<std::string> command;
    for (const json::Value& word : own["command"].children) {
        command.emplace_back(word.text);
    }
    console::applyServer(launchOf(command), point);
}

void readGate(RecordFields& fields)
{
    fields.point().bucket = Bucket::Correctness;
    fields.point().remarks.isUncompared = fields.record().at("sweepscope.verdict").text == "uncompared";
    readCommon(fields);
}

} // namespace

extern const RecordReader sweepscopePointReader{
    {.name = run_format::pointFormat},
    [](const json::Value& record) { return record["sweepscope"]["format"].text == run_format::pointFormat; },
    readPoint};

extern const RecordReader sweepscopeGateReader{
    {.name = run_format::gateFormat, .marksItsPoints = true},
    [](const json::Value& record) { return record["sweepscope"]["format"].text == run_format::gateFormat; },
    readGate};

} // namespace sweepscope
