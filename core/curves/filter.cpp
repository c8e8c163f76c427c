#include "core/curves/filter.h"

#include "core/curves/repeats.h"
#include "core/model/assignment.h"
#include "core/model/eval.h"
#include "core/support/dates.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {

Outcome<void> Filter::add(std::string_view condition)
{
    if (Limit::isMeant(condition)) {
        return Limit::parse(condition).map([this](const Limit& limit) { addOnce(m_limits, limit); });
    }
    const auto parsed = parseFieldAndValue(condition);
    if (!parsed) {
        return failure(parsed.error());
    }
    const auto& [field, text] = *parsed;
    auto values = split(text, ",");
    if (values.empty()) {
        values.emplace_back();
    }
    for (const std::string_view value : values) {
        const auto number = parseNumber(value);
        const bool isMetric = std::holds_alternative<Metric>(field);
        if (isMetric && !number && !value.empty()) {
            return failure(std::string(name(field)) + " is a number, not '" + std::string(value) + "'");
        }
        if (field == Field(Label::Date) && dayNumber(value)) {
            want(field, isoDate(value), true);
        } else {
            want(field, isMetric && number ? exact(*number) : std::string(trimmed(value)), true);
        }
    }
    return {};
}

void Filter::want(Field field, const std::string& value, bool wanted)
{
    std::set<std::string>& values = m_wanted[field];
    if (wanted) {
        values.insert(lowercase(value));
    } else {
        values.erase(lowercase(value));
    }
    if (values.empty()) {
        m_wanted.erase(field);
    }
}

void Filter::wantOnly(Field field, const std::string& value)
{
    m_wanted[field] = {lowercase(value)};
}

std::vector<std::string> Filter::conditions() const
{
    std::vector<std::string> all;
    all.reserve(m_wanted.size());
    for (const auto& [field, values] : m_wanted) {
        all.push_back(std::string(name(field)) + "=" + join({values.begin(), values.end()}, ","));
    }
    std::ranges::transform(m_limits, std::back_inserter(all), &Limit::text);
    return all;
}

std::vector<Limit> Filter::limits() const
{
    std::vector<Limit> measured = m_limits;
    std::erase_if(measured, [](const Limit& limit) { return info(limit.metric).group == MetricGroup::Setup; });
    return measured;
}

Filter Filter::withoutLimits() const
{
    Filter rest = *this;
    std::erase_if(rest.m_limits, [](const Limit& limit) { return info(limit.metric).group != MetricGroup::Setup; });
    return rest;
}

bool Filter::holds(const Eval& eval) const
{
    Point point = eval.subject;
    point.addFieldTag("task", eval.task.text());
    if (!eval.scores.empty()) {
        point.figures.set(Metric::Accuracy, eval.scores.front().value, {});
    }
    return passes(point, {});
}

bool Filter::mayHold(const Point& subject) const
{
    return std::ranges::all_of(m_wanted, [&subject](const auto& condition) {
        const std::string text =
            std::holds_alternative<Metric>(condition.first) ? "" : textOf(subject, condition.first);
        return text.empty() || condition.second.contains(lowercase(text));
    });
}

bool Filter::wants(Field field, const std::string& value) const
{
    const auto found = m_wanted.find(field);
    return found != m_wanted.end() && found->second.contains(lowercase(value));
}

PointList Filter::select(const std::vector<Point>& points, std::optional<Field> ignored) const
{
    PointList passing;
    for (const Point& point : points) {
        if (passes(point, ignored)) {
            passing.push_back(&point);
        }
    }
    return passing;
}

PointList Filter::select(PointList points) const
{
    std::erase_if(points, [this](const Point* point) { return !passes(*point, {}); });
    return points;
}

bool Filter::passes(const Point& point, std::optional<Field> ignored) const
{
    const auto isMet = [&point](const Limit& limit) {
        const auto value = point.figures[limit.metric];
        return value && limit.isMetBy(*value);
    };
    return std::ranges::all_of(m_limits, isMet) && std::ranges::all_of(m_wanted, [&](const auto& condition) {
               return condition.first == ignored ||
                      condition.second.contains(lowercase(textOf(point, condition.first)));
           });
}

std::string Filter::describe() const
{
    std::vector<std::string> conditions;
    for (const auto& [field, values] : m_wanted) {
        std::vector<std::string> shown;
        for (const std::string& value : values) {
            // An exported chart must not carry a local path.
            const std::string_view text = field == Field(Attribute::Path) ? fileNameOf(value) : value;
            shown.emplace_back(text.empty() ? "not recorded" : text);
        }
        conditions.push_back(std::string(name(field)) + " " + joinAtMost(shown, 6, " or "));
    }
    std::ranges::transform(m_limits, std::back_inserter(conditions), &Limit::describe);
    return join(conditions, "; ");
}

std::string Filter::whyNonePasses(const PointList& points) const
{
    for (const auto& [field, values] : m_wanted) {
        if (const auto known = checkKnown(field, points); !known) {
            return known.error();
        }
        Filter alone;
        alone.m_wanted[field] = values;
        if (points.empty() || !alone.select(points).empty()) {
            continue;
        }
        std::set<std::string, decltype(&naturalLess)> present(naturalLess);
        for (const Point* point : points) {
            const std::string text = textOf(*point, field);
            present.insert(text.empty() ? "not recorded" : text);
        }
        return fmt::format("no point has {}; it is {}", alone.describe(),
                           joinAtMost({present.begin(), present.end()}, 8));
    }
    for (const Limit& limit : m_limits) {
        const auto range = rangeOf(points, limit.metric);
        if (!range) {
            return fmt::format("no point records {}", info(limit.metric).name);
        }
        if (!limit.isMetBy(range->low) && !limit.isMetBy(range->high)) {
            return fmt::format("no point has {}; it is {} to {}", limit.describe(),
                               valueWithUnit(limit.metric, range->low), valueWithUnit(limit.metric, range->high));
        }
    }
    return "no point has " + describe();
}

std::vector<Facet> facetsOf(const std::vector<Point>& points, const Filter& filter)
{
    std::vector<Field> fields{Label::Model, Attribute::Workload};
    for (const Label label : labelsOf(LabelRole::Series)) {
        fields.emplace_back(label);
    }
    std::ranges::copy(tellingTagsOf(Filter().select(points)), std::back_inserter(fields));
    fields.insert(fields.end(), {Label::Offload, Attribute::Status, Attribute::Bucket, Metric::Gpus, Label::Date});
    std::vector<Facet> facets;
    for (const Field field : fields) {
        std::map<std::string, std::size_t> counts;
        for (const Point& point : points) {
            counts.try_emplace(textOf(point, field));
        }
        if (counts.size() < 2) {
            continue;
        }
        for (const Point* point : filter.select(points, field)) {
            ++counts[textOf(*point, field)];
        }
        Facet& facet = facets.emplace_back(Facet{field, {}});
        for (const auto& [value, count] : counts) {
            facet.values.push_back({value, count});
        }
        std::ranges::sort(facet.values, [](const FacetValue& a, const FacetValue& b) {
            return a.value.empty() == b.value.empty() ? naturalLess(a.value, b.value) : b.value.empty();
        });
    }
    return facets;
}

} // namespace sweepscope
