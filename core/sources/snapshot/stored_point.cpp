#include "core/sources/snapshot/stored_point.h"

#include "core/model/steering.h"
#include "core/support/digest.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <cmath>

namespace sweepscope::snapshot {
namespace {

using json::Value;

constexpr Names<Origin::Kind, 7> originKinds{
    {"recorded", "derived", "formula", "file-name", "nearby-text", "measured-mean", "user"}};
constexpr Names<Tag::Kind, 8> tagKinds{
    {"user", "source", "size", "field", "name", "heading", "setting", "source-file"}};
constexpr Names<LatencyKind, 4> latencyKinds{{"ttft", "tpot", "itl", "e2e"}};
constexpr auto roleSizes =
    std::to_array<std::pair<std::string_view, std::optional<int> Role::*>>({{"workers", &Role::workers},
                                                                            {"tp", &Role::tp},
                                                                            {"ep", &Role::ep},
                                                                            {"pp", &Role::pp},
                                                                            {"dp", &Role::dp},
                                                                            {"dcp", &Role::dcp},
                                                                            {"pcp", &Role::pcp}});
constexpr auto remarkNames =
    std::to_array<std::pair<std::string_view, bool Remarks::*>>({{"shows_client_command", &Remarks::showsClientCommand},
                                                                 {"first_arm", &Remarks::isFirstArm},
                                                                 {"did_not_speculate", &Remarks::didNotSpeculate},
                                                                 {"uncompared", &Remarks::isUncompared}});

/// What the metric table's formulas give is worked out again on loading, so that `--set` still reaches it.
bool isStored(const Point& point, Field field)
{
    const Origin* origin = originOf(point, field);
    return origin != nullptr && origin->kind != Origin::Kind::Formula;
}

void writeRole(std::string_view key, const Role& role, Output& out)
{
    out.raw().beginObject(key);
    for (const auto& [name, size] : roleSizes) {
        if (const auto value = role.*size) {
            out.raw().number(name, *value);
        }
    }
    out.flag("dp_attention", role.dpAttention);
    out.raw().end();
}

Role roleOf(const Value& stored)
{
    Role role;
    for (const auto& [name, size] : roleSizes) {
        role.*size = stored[name].count();
    }
    role.dpAttention = stored["dp_attention"].boolean() == true;
    return role;
}

void writeFigures(const Point& point, json::Writer& writer)
{
    writer.beginObject("figures");
    for (const MetricInfo& row : allMetrics()) {
        if (isStored(point, row.metric)) {
            writer.number(row.name, point.figures.find(row.metric)->value);
        }
    }
    writer.end();
    if (!point.ranges.empty()) {
        writer.beginObject("ranges");
        for (const auto& [metric, range] : point.ranges) {
            if (isStored(point, metric)) {
                writer.numbers(info(metric).name, {range.low, range.high});
            }
        }
        writer.end();
    }
    if (!point.distributions.empty()) {
        writer.beginObject("distributions");
        for (const auto& [kind, histogram] : point.distributions) {
            writer.beginObject(latencyKinds(kind));
            writer.numbers("range_ms", {histogram.range.low, histogram.range.high});
            writer.text("scale", histogram.isLogarithmic ? "log" : "linear");
            writer.numbers("counts", histogram.counts);
            writer.end();
        }
        writer.end();
    }
}

void writeTags(const Point& point, Output& out)
{
    if (std::ranges::none_of(point.tags, &Tag::isTelling)) {
        return;
    }
    out.raw().beginArray("tags");
    for (const Tag& tag : point.tags) {
        if (tag.isTelling()) {
            out.raw().beginObject();
            out.text("key", tag.key.text());
            out.text("value", tag.value.text());
            out.raw().text("kind", tagKinds(tag.kind));
            out.flag("names_series", tag.namesSeries);
            out.flag("lasting", tag.isLasting);
            out.raw().end();
        }
    }
    out.raw().end();
}

std::optional<Range> rangeOf(const Value& stored)
{
    const auto& ends = stored.numbers;
    return ends.size() == 2 && ends.front() >= 0 && ends.front() <= ends.back()
               ? std::optional(Range{ends.front(), ends.back()})
               : std::nullopt;
}

Origin originIn(const Value& origins, std::string_view name)
{
    const std::string_view text = origins[name].text;
    const std::size_t colon = std::min(text.find(": "), text.size());
    return {originKinds.named(text.substr(0, colon)).value_or(Origin::Kind::Recorded),
            Symbol(text.substr(std::min(colon + 2, text.size())))};
}

Outcome<void> readFacts(const Value& stored, const Value& origins, Point& point)
{
    for (const Value& member : stored["labels"].children) {
        const auto field = builtInFieldNamed(member.key);
        if (!field || !std::holds_alternative<Label>(*field) || member.text.empty()) {
            return failure(fmt::format("'{}' is no label with a value", member.key));
        }
        point.labels.set(std::get<Label>(*field), Symbol(member.text), originIn(origins, member.key));
    }
    for (const Value& member : stored["figures"].children) {
        const auto metric = metricNamed(member.key);
        const auto value = member.number();
        if (!metric || !value || *value < 0) {
            return failure(fmt::format("'{}' is no metric with a number of 0 or more", member.key));
        }
        point.figures.set(*metric, *value, originIn(origins, member.key));
        if (const auto range = rangeOf(stored["ranges"][member.key])) {
            point.ranges[*metric] = *range;
        }
    }
    for (const Value& member : stored["distributions"].children) {
        const auto kind = latencyKinds.named(member.key);
        const auto range = rangeOf(member["range_ms"]);
        const auto& counts = member["counts"].numbers;
        if (!kind || !range || range->low <= 0 || counts.empty() ||
            !std::ranges::all_of(counts, [](double count) { return count >= 0 && count < 1e15; })) {
            return failure(fmt::format("the distribution '{}' is not a range with counts", member.key));
        }
        point.distributions[*kind] = {*range, member["scale"].text == "log", counts};
    }
    return {};
}

} // namespace

OriginSet originsOf(const Point& point)
{
    OriginSet origins;
    const auto add = [&](Field field) {
        if (isStored(point, field)) {
            origins.emplace_back(field, *originOf(point, field));
        }
    };
    std::ranges::for_each(allLabels(), add);
    std::ranges::for_each(allMetrics(), add, &MetricInfo::metric);
    return origins;
}

std::string digestOf(const OriginSet& origins)
{
    Digest digest;
    for (const auto& [field, origin] : origins) {
        digest.add(fmt::format("{} {} {}", name(field), originKinds(origin.kind), origin.detail.text()));
    }
    return digest.hex();
}

void writeOrigins(const OriginSet& origins, Output& out)
{
    for (const auto& [field, origin] : origins) {
        out.text(name(field), fmt::format("{}: {}", originKinds(origin.kind), origin.detail.text()));
    }
}

void writePoint(const Point& point, ErrorText errorText, Output& out)
{
    json::Writer& writer = out.raw();
    out.text("id", point.id);
    writer.text("status", name(point.status));
    const Failure reason = point.reason.limitedTo(errorText);
    out.text("reason", reason.summary);
    out.text("error_text", reason.quote);
    out.flag("failed_to_start", !reason.quote.empty() && reason.quoted == Failure::Quoted::StartUpLog);
    writer.text("bucket", name(point.bucket));
    out.flag("illustrative", point.illustrative);
    out.text("unverified", point.unverified.text());
    writer.beginObject("labels");
    for (const Label label : allLabels()) {
        out.text(name(label), point.label(label).text());
    }
    writer.end();
    writeFigures(point, writer);
    out.flag("lengths_are_maxima", point.lengthsAreMaxima);
    if (point.topology.prefill) {
        writeRole("prefill", *point.topology.prefill, out);
    }
    if (point.topology.decode != Role()) {
        writeRole("decode", point.topology.decode, out);
    }
    if (!point.settings.empty()) {
        writer.beginObject("settings");
        for (const Setting& setting : point.settings) {
            out.text(setting.name.text(), setting.value.text());
        }
        writer.end();
    }
    writeTags(point, out);
    std::vector<std::string> notes;
    std::ranges::transform(point.notes, std::back_inserter(notes), &Symbol::text);
    out.texts("notes", notes);
    for (const auto& [key, remark] : remarkNames) {
        out.flag(key, point.remarks.*remark);
    }
    out.text("variant", point.variant.text());
    out.text("sweep", point.sweep.text());
    out.text("caption", point.caption.text());
    out.text("replay", point.replay.text());
    out.text("slo", point.slo.text());
    if (point.repeat > 0) {
        writer.number("repeat", point.repeat);
    }
    if (point.steering) {
        point.steering->write(writer);
    }
    writer.text("origins", digestOf(originsOf(point)));
}

Outcome<Point> readPoint(const Value& stored, const Value& origins)
{
    Point point;
    point.id = stored["id"].text;
    const auto bucket = bucketNamed(stored["bucket"].text);
    if (point.id.empty() || !bucket ||
        (stored["status"].text != name(Status::Ok) && stored["status"].text != name(Status::Failed))) {
        return failure(std::string("its id, status or bucket is missing or unknown"));
    }
    point.bucket = *bucket;
    if (stored["status"].text == name(Status::Failed)) {
        const bool isOfStartUp = stored["failed_to_start"].boolean() == true;
        point.fail({std::string(stored["reason"].text), std::string(stored["error_text"].text),
                    isOfStartUp ? Failure::Quoted::StartUpLog : Failure::Quoted::Answer});
    }
    point.illustrative = stored["illustrative"].boolean() == true;
    point.unverified = Symbol(stored["unverified"].text);
    point.lengthsAreMaxima = stored["lengths_are_maxima"].boolean() == true;
    point.topology = {stored.has("prefill") ? std::optional(roleOf(stored["prefill"])) : std::nullopt,
                      roleOf(stored["decode"])};
    for (const Value& setting : stored["settings"].children) {
        point.settings.push_back({Symbol(setting.key), Symbol(setting.text)});
    }
    for (const Value& tag : stored["tags"].children) {
        const Symbol key(tag["key"].text);
        const auto kind = tagKinds.named(tag["kind"].text);
        if (key.empty() || tag["value"].text.empty() || !kind || point.tag(key)) {
            return failure(std::string("one of its tags is repeated, or lacks its key, value or kind"));
        }
        point.tags.push_back({key, Symbol(tag["value"].text), *kind, tag["names_series"].boolean() == true,
                              tag["lasting"].boolean() == true});
    }
    for (const Value& note : stored["notes"].children) {
        point.notes.emplace_back(note.text);
    }
    for (const auto& [key, remark] : remarkNames) {
        point.remarks.*remark = stored[key].boolean() == true;
    }
    point.variant = Symbol(stored["variant"].text);
    point.sweep = Symbol(stored["sweep"].text);
    point.caption = Symbol(stored["caption"].text);
    point.replay = Symbol(stored["replay"].text);
    point.slo = Symbol(stored["slo"].text);
    point.repeat = stored["repeat"].count().value_or(0);
    const auto steering = Steering::read(stored);
    if (!steering) {
        return failure(steering.error());
    }
    point.steering = *steering;
    return readFacts(stored, origins[stored["origins"].text], point).map([&point] { return std::move(point); });
}

} // namespace sweepscope::snapshot
