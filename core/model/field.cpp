#include "core/model/field.h"

#include "core/model/workload.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sweepscope {
namespace {

struct Names {
    std::string_view name;
    std::string_view heading;
};

constexpr auto attributeNames = std::to_array<Names>({
    {"status", "Status"},
    {"bucket", "Bucket"},
    {"workload", "Workload"},
    {"tp", "TP"},
    {"ep", "EP"},
    {"format", "Format"},
    {"path", "File"},
    {"tags", "Tags"},
});

Names namesOf(Field field)
{
    if (const auto* metric = std::get_if<Metric>(&field)) {
        return {info(*metric).name, info(*metric).label};
    }
    if (const auto* label = std::get_if<Label>(&field)) {
        return {info(*label).name, info(*label).heading};
    }
    if (const auto* tag = std::get_if<TagKey>(&field)) {
        return {tag->name.text(), tag->name.text()};
    }
    return attributeNames.at(static_cast<std::size_t>(std::get<Attribute>(field)));
}

std::string countText(std::optional<int> count)
{
    return count ? std::to_string(*count) : "";
}

std::string tagsText(const Point& point)
{
    std::vector<std::string> parts;
    for (const Tag& tag : point.tags) {
        if (tag.namesSeries) {
            parts.push_back(describeTag(tag.key.text(), tag.value.text()));
        }
    }
    return join(parts, " ");
}

std::vector<Field> labelsAndAttributes()
{
    std::vector<Field> fields(allLabels().begin(), allLabels().end());
    for (std::size_t i = 0; i < attributeNames.size(); ++i) {
        fields.emplace_back(static_cast<Attribute>(i));
    }
    return fields;
}

std::string attributeText(const Point& point, Attribute attribute)
{
    switch (attribute) {
    case Attribute::Status:
        return std::string(name(point.status));
    case Attribute::Bucket:
        return std::string(name(point.bucket));
    case Attribute::Workload:
        return shortName(workloadOf(point));
    case Attribute::Tp:
        return countText(point.topology.decode.tp);
    case Attribute::Ep:
        return countText(point.topology.decode.ep);
    case Attribute::Format:
        return std::string(point.source.format->name);
    case Attribute::Path:
        return point.source.file ? point.source.file->displayPath : "";
    case Attribute::Tags:
        return tagsText(point);
    }
    return {};
}

} // namespace

std::string_view name(Field field)
{
    return namesOf(field).name;
}

std::string_view heading(Field field)
{
    return namesOf(field).heading;
}

std::optional<Field> builtInFieldNamed(std::string_view text)
{
    if (const auto metric = metricNamed(text)) {
        return *metric;
    }
    static const std::vector<Field> fields = labelsAndAttributes();
    const auto found = std::ranges::find(fields, text, [](Field each) { return name(each); });
    return found == fields.end() ? std::nullopt : std::optional(*found);
}

Outcome<Field> fieldNamed(std::string_view text)
{
    const std::string key = tagKeyOf(text);
    if (key.empty() || text.find_first_of(":/\\=,<>") != std::string_view::npos) {
        return failure(fmt::format("'{}' is no name for a field", text));
    }
    return builtInFieldNamed(key).value_or(TagKey{Symbol(key)});
}

Outcome<void> checkKnown(Field field, const PointList& points)
{
    const auto hasIt = [field](const Point* point) { return !textOf(*point, field).empty(); };
    if (!std::holds_alternative<TagKey>(field) || points.empty() || std::ranges::any_of(points, hasIt)) {
        return {};
    }
    std::string known;
    for (const std::vector<Field>& fields : {labelsAndAttributes(), tellingTagsOf(points)}) {
        for (const Field each : fields) {
            known.append(name(each)).append(", ");
        }
    }
    return failure(fmt::format("unknown field '{}'; use {}or a metric such as concurrency", name(field), known));
}

std::vector<Field> tellingTagsOf(const PointList& points)
{
    std::set<TagKey> keys;
    for (const Point* point : points) {
        for (const Tag& tag : point->tags) {
            if (tag.isTelling() && !builtInFieldNamed(tag.key.text())) {
                keys.insert({tag.key});
            }
        }
    }
    return {keys.begin(), keys.end()};
}

std::string textOf(const Point& point, Field field)
{
    if (const auto* metric = std::get_if<Metric>(&field)) {
        const auto value = point.figures[*metric];
        return value ? exact(*value) : "";
    }
    if (const auto* label = std::get_if<Label>(&field)) {
        return point.label(*label).text();
    }
    if (const auto* key = std::get_if<TagKey>(&field)) {
        const Tag* tag = point.tag(key->name);
        return tag != nullptr && (tag->isListed() || isOfSource(tag->kind)) ? tag->shownValue() : "";
    }
    return attributeText(point, std::get<Attribute>(field));
}

const Origin* originOf(const Point& point, Field field)
{
    const auto originIn = [](const auto* fact) { return fact ? &fact->origin : nullptr; };
    if (const auto* metric = std::get_if<Metric>(&field)) {
        return originIn(point.figures.find(*metric));
    }
    const auto* label = std::get_if<Label>(&field);
    return label ? originIn(point.labels.find(*label)) : nullptr;
}

std::string displayText(Field field, std::string_view text)
{
    const bool isPartNumber = std::ranges::any_of(text, isDigit) || text.size() <= 3;
    if (field == Field(Label::Hardware) && !isPartNumber) {
        return capitalised(text);
    }
    if (field == Field(Label::Hardware) || field == Field(Label::Precision) ||
        (field == Field(Label::Spec) && text == "mtp")) {
        return uppercase(text);
    }
    return std::string(text);
}

} // namespace sweepscope
