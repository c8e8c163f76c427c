#include "core/model/point.h"

#include "core/model/field.h"
#include "core/support/dates.h"
#include "core/support/text.h"

#include <algorithm>

namespace sweepscope {
namespace {

constexpr auto bucketNames =
    std::to_array<std::string_view>({"serving", "supplemental", "direct", "trace", "correctness"});
constexpr std::size_t longestLabel = 300;
constexpr std::size_t longestTag = 1000;

} // namespace

std::string_view name(Status status)
{
    return status == Status::Ok ? "ok" : "failed";
}

std::string_view name(Bucket bucket)
{
    return bucketNames.at(static_cast<std::size_t>(bucket));
}

std::optional<Bucket> bucketNamed(std::string_view text)
{
    const auto* found = std::ranges::find(bucketNames, text);
    return found == bucketNames.end() ? std::nullopt : std::optional(static_cast<Bucket>(found - bucketNames.begin()));
}

GateOutcome gateOutcome(const Point& gate)
{
    if (!gate.ok()) {
        return GateOutcome::Failed;
    }
    return gate.remarks.isUncompared ? GateOutcome::Answered : GateOutcome::Passed;
}

std::string_view name(GateOutcome outcome)
{
    constexpr std::array names{"passed", "failed", "answered"};
    return names.at(static_cast<std::size_t>(outcome));
}

std::optional<int> Point::day() const
{
    return labels.has(Label::Date) ? dayNumber(label(Label::Date).text()) : std::nullopt;
}

void Point::offerLabel(Label which, std::string_view text, Origin origin)
{
    text = trimmed(text);
    if (!text.empty() && !labels.has(which)) {
        labels.set(which, text.size() <= longestLabel ? Symbol(text) : Symbol(shortened(text, longestLabel)), origin);
    }
}

void Point::setTopology(const Topology& known, Origin origin)
{
    topology = known;
    offerLabel(Label::Topology, describe(known), origin);
}

void Point::offerSetting(std::string_view name, std::string_view value)
{
    const Symbol key(name);
    if (!value.empty() && std::ranges::find(settings, key, &Setting::name) == settings.end()) {
        settings.push_back({key, Symbol(shortened(value, longestLabel))});
    }
}

std::string_view Point::setting(std::string_view name) const
{
    const auto found = std::ranges::find_if(settings, [name](const Setting& each) { return each.name.text() == name; });
    return found == settings.end() ? std::string_view() : found->value.text();
}

void Point::addTag(std::string_view key, std::string_view value, Tag::Kind kind)
{
    value = trimmed(value);
    if (key.empty() || value.empty()) {
        return;
    }
    const auto known = std::ranges::find(tags, Symbol(key), &Tag::key);
    if (known == tags.end()) {
        tags.push_back({Symbol(key), Symbol(shortened(value, longestTag)), kind});
    } else if (known->value.text() != value) {
        known->value = Symbol(shortened(known->value.text() + " / " + std::string(value), longestTag));
    }
}

void Point::addFieldTag(std::string_view name, std::string_view value)
{
    const std::string key = tagKeyOf(name);
    addTag(builtInFieldNamed(key) ? key + "_tag" : key, value, Tag::Kind::Field);
}

const Tag* Point::tag(Symbol key) const
{
    const auto found = std::ranges::find(tags, key, &Tag::key);
    return found == tags.end() ? nullptr : &*found;
}

void Point::record(Recording more)
{
    if (distributions.empty()) {
        RequestLatencies latencies;
        for (const RequestTimes& request : more.requests) {
            latencies.add(LatencyKind::Ttft, request.ttft);
            latencies.add(LatencyKind::Tpot, request.tpot);
        }
        distributions = latencies.histograms();
    }
    if (const Recording* known = recording.get()) {
        if (!known->requests.empty()) {
            more.requests = known->requests;
        }
        more.powerFault = known->powerFault.empty() ? more.powerFault : known->powerFault;
        if (!known->draws.empty()) {
            more.draws = known->draws;
        }
        if (known->window.utc || (known->window.local && !more.window.utc)) {
            more.window = known->window;
        }
    }
    recording = std::make_shared<const Recording>(std::move(more));
}

void Point::fail(Failure why)
{
    status = Status::Failed;
    reason = std::move(why);
}

} // namespace sweepscope
