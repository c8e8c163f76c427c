#include "core/curves/series_key.h"

#include "core/curves/repeats.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace sweepscope {
namespace {

std::string phrase(Field field, const std::string& value)
{
    if (std::holds_alternative<TagKey>(field)) {
        constexpr std::size_t longestTag = 60;
        return describeTag(name(field), shortened(value, longestTag));
    }
    if (field == Field(Metric::Gpus)) {
        return value + (value == "1" ? " GPU" : " GPUs");
    }
    const bool isBareNumber =
        std::holds_alternative<Metric>(field) || field == Field(Attribute::Tp) || field == Field(Attribute::Ep);
    if (isBareNumber || (field == Field(Label::Offload))) {
        return fmt::format("{} {}", name(field), value);
    }
    if (field == Field(Label::Spec) && value == "none") {
        return "no spec";
    }
    return displayText(field, field == Field(Attribute::Path) ? fileNameOf(value) : value);
}

/// How much of a key is spelled out.
enum class Detail : std::uint8_t { Brief, WithFolder, Full };

std::string nameOf(const SeriesKey& key, Detail detail)
{
    std::string text;
    for (const auto& [field, value] : key.values) {
        const bool isFolder = field == Field(Label::Folder);
        const bool isNoSpec = field == Field(Label::Spec) && value == "none";
        // An arm is often named after its speculation.
        const bool isEcho =
            field == Field(Label::Arm) && key.value(Label::Spec) != "none" && key.value(Label::Spec).starts_with(value);
        if (((isFolder || isEcho) && detail == Detail::Brief) || (isNoSpec && detail != Detail::Full)) {
            continue;
        }
        if (!text.empty()) {
            text += isFolder || std::holds_alternative<TagKey>(field) ? " · " : " ";
        }
        text += phrase(field, value);
    }
    if (text.empty() && detail == Detail::Full) {
        text = "unlabelled";
    }
    return text.empty() || key.bucket == Bucket::Serving ? text : fmt::format("{} ({})", text, name(key.bucket));
}

bool allowsForSize(Metric metric)
{
    const Formula formula = info(metric).formula;
    return formula == Formula::PerGpu || formula == Formula::Cost || formula == Formula::PerMegawatt ||
           isAmong(metric, std::array{Metric::Gpus, Metric::OutputTputPerDecodeGpu, Metric::InputTputPerPrefillGpu,
                                      Metric::GpuPower, Metric::JoulesPerOutputToken, Metric::JoulesPerTotalToken,
                                      Metric::DecodeJoulesPerOutputToken});
}

/// Whether two runs of one deployment and one x differ in `other`, as in a grid of caps and rates.
bool differsAtOneX(const PointList& points, Metric x, Metric other)
{
    std::map<std::pair<Deployment, std::optional<double>>, std::optional<double>> seen;
    return std::ranges::any_of(points, [&](const Point* point) {
        const auto own = point->figures[other];
        return point->figures.has(x) &&
               seen.try_emplace({deploymentOf(*point), point->figures[x]}, own).first->second != own;
    });
}

} // namespace

bool isWithin(const Tag& tag, TagScope scope)
{
    return tag.namesSeries && (scope != TagScope::ButSettings || tag.kind != Tag::Kind::Setting) &&
           (scope != TagScope::Lasting || tag.isLasting);
}

SeriesKey SeriesKey::withoutAxes() const
{
    return {{values.begin(), values.end() - static_cast<std::ptrdiff_t>(ofAxes)}, bucket};
}

bool SeriesKey::holds(const Point& point, const std::vector<Field>& fields) const
{
    return seriesKeyOf(point, fields) == withoutAxes() &&
           std::ranges::all_of(std::span(values).last(ofAxes),
                               [&point](const auto& each) { return textOf(point, each.first) == each.second; });
}

std::string SeriesKey::value(Field field) const
{
    const auto found = std::ranges::find_if(values, [field](const auto& entry) { return entry.first == field; });
    return found == values.end() ? "" : found->second;
}

bool SeriesKey::operator<(const SeriesKey& other) const
{
    if (bucket != other.bucket) {
        return bucket < other.bucket;
    }
    const auto [own, its] = std::ranges::mismatch(values, other.values);
    if (own == values.end() || its == other.values.end()) {
        return its != other.values.end();
    }
    return own->first != its->first ? own->first < its->first : naturalLess(own->second, its->second);
}

const std::vector<Field>& defaultSeriesFields()
{
    static const std::vector<Field> fields = [] {
        const std::vector<Label>& labels = labelsOf(LabelRole::Series);
        std::vector<Field> all(labels.begin(), labels.end());
        all.emplace_back(Attribute::Tags);
        return all;
    }();
    return fields;
}

SeriesKey seriesKeyOf(const Point& point, const std::vector<Field>& fields, TagScope scope)
{
    SeriesKey key{{}, point.bucket};
    key.values.reserve(fields.size());
    for (const Field field : fields) {
        if (field == Field(Attribute::Tags)) {
            for (const Tag& tag : point.tags) {
                if (!isWithin(tag, scope)) {
                    continue;
                }
                const Field own =
                    (tag.isACopy() ? builtInFieldNamed(tag.key.text()) : std::nullopt).value_or(TagKey{tag.key});
                if (!isAmong(own, fields)) {
                    key.values.emplace_back(own, tag.value.text());
                }
            }
        } else if (std::string value = textOf(point, field); !value.empty()) {
            key.values.emplace_back(field, std::move(value));
        }
    }
    return key;
}

std::map<SeriesKey, PointList> groupIntoSeries(const PointList& points, const std::vector<Field>& fields,
                                               TagScope scope)
{
    std::map<SeriesKey, PointList> series;
    // A key is slow to spell and to order. Runs with the same labels and tags need neither.
    const bool isByDefault = fields == defaultSeriesFields();
    const std::vector<Label>& labels = labelsOf(LabelRole::Series);
    std::unordered_map<std::size_t, std::pair<const Point*, PointList*>> recent;
    for (const Point* point : points) {
        std::size_t hash = 0;
        for (const Label label : labels) {
            hash = hash * 31 + std::hash<const std::string*>{}(&point->label(label).text());
        }
        auto& [last, members] = recent[hash];
        const auto isAlike = [point, before = last](Label label) {
            return before->label(label) == point->label(label);
        };
        if (!isByDefault || last == nullptr || last->bucket != point->bucket || last->tags != point->tags ||
            !std::ranges::all_of(labels, isAlike)) {
            members = &series[seriesKeyOf(*point, fields, scope)];
        }
        last = point;
        members->push_back(point);
    }
    return series;
}

std::map<SeriesKey, PointList> splitForAxes(const SeriesKey& key, const PointList& points, const Axes& axes)
{
    const bool isByLoad = isLoad(axes.x);
    if (!isByLoad && (allowsForSize(axes.x) || allowsForSize(axes.y))) {
        return {{key, points}};
    }
    std::vector<Field> ofLoad;
    for (const Label label : isByLoad ? labelsOf(LabelRole::Configuration) : std::vector<Label>()) {
        const auto differs = [&](const Point* point) { return point->label(label) != points.front()->label(label); };
        if (info(label).pairs && std::ranges::any_of(points, differs)) {
            ofLoad.emplace_back(label);
        }
    }
    for (const Metric other : {Metric::Concurrency, Metric::RequestRate}) {
        if (isByLoad && differsAtOneX(points, axes.x, other)) {
            ofLoad.emplace_back(other);
        }
    }
    std::map<SeriesKey, PointList> lines;
    for (const Point* point : points) {
        SeriesKey own = key;
        const auto add = [&](Field field) {
            if (std::string value = textOf(*point, field); !value.empty() && own.value(field).empty()) {
                own.values.emplace_back(field, std::move(value));
                ++own.ofAxes;
            }
        };
        add(point->figures.has(Metric::Gpus) ? Field(Metric::Gpus) : Field(Label::Topology));
        std::ranges::for_each(ofLoad, add);
        lines[own].push_back(point);
    }
    return lines;
}

std::vector<std::string> seriesNames(const std::vector<SeriesKey>& keys)
{
    std::vector<std::string> names(keys.size());
    for (const Detail detail : {Detail::Brief, Detail::WithFolder, Detail::Full}) {
        const std::multiset<std::string> used(names.begin(), names.end());
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (names[i].empty() || used.count(names[i]) > 1) {
                names[i] = nameOf(keys[i], detail);
            }
        }
    }
    std::map<std::string, int> uses;
    for (std::string& text : names) {
        if (const int use = ++uses[text]; use > 1) {
            text += fmt::format(" ({})", use);
        }
    }
    return names;
}

std::string seriesName(const SeriesKey& key)
{
    std::string text;
    for (const Detail detail : {Detail::Brief, Detail::WithFolder, Detail::Full}) {
        text = text.empty() ? nameOf(key, detail) : text;
    }
    return text;
}

std::string describeLoad(const Point& point)
{
    std::vector<std::string> parts;
    if (point.labels.has(Label::Topology)) {
        parts.push_back(point.label(Label::Topology).text());
    }
    // Roles of unknown size do not tell two deployments apart.
    if (const auto gpus = point.figures[Metric::Gpus]; gpus && point.topology.prefill && !point.topology.decode.tp) {
        parts.push_back(readable(*gpus) + " GPUs");
    }
    if (const auto concurrency = point.figures[Metric::Concurrency]) {
        parts.push_back("concurrency " + readable(*concurrency));
    }
    if (const auto rate = point.figures[Metric::RequestRate]) {
        parts.push_back(readable(*rate) + " req/s");
    }
    if (const auto batch = point.figures[Metric::BatchSize]; batch && !point.figures.has(Metric::Concurrency)) {
        parts.push_back("batch " + readable(*batch));
    }
    return join(parts, ", ");
}

std::string describeRun(const Point& point)
{
    const std::string load = describeLoad(point);
    return seriesName(seriesKeyOf(point, defaultSeriesFields())) + (load.empty() ? "" : ", " + load);
}

} // namespace sweepscope
