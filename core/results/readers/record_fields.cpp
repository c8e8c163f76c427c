#include "core/results/readers/record_fields.h"

#include "core/base/lists.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

double millisecondsOf(TimeUnit unit)
{
    return unit == TimeUnit::Seconds ? 1000 : 1;
}

bool spellsNoValue(std::string_view text)
{
    return isOneOf(lowercase(trimmed(text)),
                   {"", "inf", "-inf", "infinity", "-infinity", "nan", "n/a", "none", "null"});
}

struct FieldName {
    std::string path;
    std::size_t keyLength = 0;
    double milliseconds = 0;
    Origin origin;
};

/// The records of a file spell a metric alike, so the last spelling is kept.
const FieldName& fieldNameOf(Metric metric, std::string_view parentPath, std::string_view key, double milliseconds)
{
    thread_local std::vector<FieldName> latest(static_cast<std::size_t>(Metric::Count));
    FieldName& name = latest[static_cast<std::size_t>(metric)];
    const std::size_t length = parentPath.size() + (parentPath.empty() ? 0 : 1) + key.size();
    const std::string_view path = name.path;
    if (path.size() != length || name.keyLength != key.size() || name.milliseconds != milliseconds ||
        !isSameText(path.substr(0, parentPath.size()), parentPath) ||
        !isSameText(path.substr(length - key.size()), key)) {
        const std::string whole = fmt::format("{}{}{}", parentPath, parentPath.empty() ? "" : ".", key);
        name = {whole, key.size(), milliseconds,
                Origin::recorded(milliseconds == 1 ? whole : whole + " x " + exact(milliseconds))};
    }
    return name;
}

} // namespace

void RecordFields::rejectUnlessBlank(const json::Value& value, std::string_view path)
{
    if (!m_fault && (!value.children.empty() || !value.numbers.empty() || !spellsNoValue(value.text))) {
        const std::string found = value.isScalar() ? "'" + shortened(value.text, 40) + "'" : "a list or an object";
        m_fault = fmt::format("{} should be a number, but is {}", path, found);
    }
}

void RecordFields::reject(std::string why)
{
    m_fault = m_fault.value_or(std::move(why));
}

void RecordFields::figure(Metric metric, std::string_view path)
{
    if (m_point.figures.has(metric)) {
        return;
    }
    if (const auto value = number(path)) {
        m_point.figures.set(metric, *value, Origin::recorded(path));
    }
}

void RecordFields::label(Label label, std::string_view path, std::string (*normalise)(std::string_view))
{
    const std::string_view text = trimmed(m_record.at(path).text);
    if (!text.empty()) {
        m_point.offerLabel(label, normalise ? std::string_view(normalise(text)) : text, Origin::recorded(path));
    }
}

void RecordFields::setting(std::string_view name, const json::Value& value)
{
    // 1.0 and 1 are one setting.
    const auto number = value.kind == json::Value::Kind::Number ? value.number() : std::nullopt;
    m_point.offerSetting(name, number ? exact(*number) : std::string(value.text));
}

void RecordFields::latency(Metric metric, const json::Value& value, std::string_view parentPath, double milliseconds)
{
    const FieldName& name = fieldNameOf(metric, parentPath, value.key, milliseconds);
    if (const auto number = checked(value, name.path); number && std::isfinite(*number * milliseconds)) {
        m_point.figures.offer(metric, *number * milliseconds, name.origin);
    }
}

void RecordFields::flatLatencies(std::string_view path, std::initializer_list<LatencyName> names, TimeUnit unit)
{
    const json::Value& parent = path.empty() ? m_record : m_record.at(path);
    for (const LatencyName& name : names) {
        for (const json::Value& member : parent.children) {
            const std::string_view key = member.key;
            const std::size_t length = key.size() - name.suffix.size() - 1;
            if (length >= key.size() || key[length] != '_' || key.back() != name.suffix.back() ||
                !isSameText(key.substr(length + 1), name.suffix)) {
                continue;
            }
            if (const auto statistic = statisticNamed(key.substr(0, length))) {
                latency(latencyMetric(name.kind, *statistic), member, path, millisecondsOf(unit));
            }
        }
    }
}

void RecordFields::nestedLatency(std::string_view path, LatencyKind kind, TimeUnit unit)
{
    scaledLatency(path, kind, millisecondsOf(unit));
}

void RecordFields::scaledLatency(std::string_view path, LatencyKind kind, double milliseconds, std::string_view suffix)
{
    for (const json::Value& member : m_record.at(path).children) {
        const auto statistic = statisticNamed(member.key.substr(0, member.key.size() - suffix.size()));
        if (statistic && member.key.ends_with(suffix)) {
            latency(latencyMetric(kind, *statistic), member, path, milliseconds);
        }
    }
}

void RecordFields::meanTokens(std::string_view inputTotalPath, std::string_view outputTotalPath)
{
    const double completed = m_point.figures[Metric::Completed].value_or(0);
    for (const auto& [metric, path] :
         {std::pair(Metric::MeanInputTokens, inputTotalPath), std::pair(Metric::MeanOutputTokens, outputTotalPath)}) {
        if (const auto total = number(path); total && completed >= 1) {
            m_point.figures.offer(metric, *total / completed, Origin::derived(fmt::format("{} / completed", path)));
        }
    }
}

void RecordFields::failedOutOf(std::string_view requestedPath)
{
    const auto requested = number(requestedPath);
    const auto completed = m_point.figures[Metric::Completed];
    if (requested && completed && *requested >= *completed) {
        m_point.figures.offer(Metric::Failed, *requested - *completed,
                              Origin::derived(fmt::format("{} - completed", requestedPath)));
    }
}

} // namespace sweepscope
