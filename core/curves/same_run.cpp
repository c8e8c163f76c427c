#include "core/curves/same_run.h"

#include "core/curves/words.h"
#include "core/model/field.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

namespace sweepscope {
namespace {

constexpr int leastAgreeingDigits = 12;
constexpr int leastAgreeingFigures = 3;

/// The place of a number's last digit, as far as a double that was scaled to other units still shows it.
double lastPlaceOf(double value)
{
    double place = 1;
    while (place > 1e-9 * std::abs(value) && std::abs(std::remainder(value, place)) > 1e-12 * std::abs(value)) {
        place /= 10;
    }
    return place;
}

/// In how many digits the two agree; nothing if they differ by more than rounding.
std::optional<int> agreeingDigits(double a, double b)
{
    const double place = std::max(lastPlaceOf(a), lastPlaceOf(b));
    if (std::abs(a - b) > 0.5001 * place + 1e-8 * std::abs(a)) {
        return std::nullopt;
    }
    return a >= place ? static_cast<int>(std::log10(a / place)) + 1 : 0;
}

/// Files that are named alike, such as a log and its write-up, need fewer digits to show it.
bool figuresAgree(const Point& a, const Point& b, bool areCompanions = false)
{
    int digits = 0;
    int figures = 0;
    for (const MetricInfo& row : allMetrics()) {
        const auto* left = a.figures.find(row.metric);
        const auto* right = b.figures.find(row.metric);
        if (!left || !right) {
            continue;
        }
        // Tools differ in what they count and over which time, so only latencies may be worked out.
        const bool areRecorded =
            left->origin.kind == Origin::Kind::Recorded && right->origin.kind == Origin::Kind::Recorded;
        const bool isEvidence =
            (isMeasurement(row.metric) || row.metric == Metric::Duration) && (areRecorded || latencyOf(row.metric));
        const auto agreeing = agreeingDigits(left->value, right->value);
        if (!agreeing && (isEvidence || (isLoad(row.metric) && areRecorded) || row.metric == Metric::Completed ||
                          a.source.format == b.source.format)) {
            return false;
        }
        digits += isEvidence ? agreeing.value_or(0) : 0;
        figures += isEvidence ? 1 : 0;
    }
    const bool areEnough = digits >= leastAgreeingDigits && figures >= leastAgreeingFigures;
    return a.ok() ? areEnough || (areCompanions && 2 * digits >= leastAgreeingDigits) : digits > 0;
}

bool isRecorded(const Point& point, Label label)
{
    return point.labels.has(label) && !originOf(point, label)->isInferred();
}

std::string_view pathOf(const Point& point)
{
    return point.source.file ? point.source.file->displayPath : std::string_view();
}

/// The path less what differs between the files that one run writes side by side.
std::string companionKey(const Point& point)
{
    const std::string_view path = pathOf(point);
    return fmt::format("{}/{}", folderOf(path), replaced(replaced(stemOf(path), "_aiperf", ""), "_genai_perf", ""));
}

/// A copy that is filed or labelled as something else was meant to count as that.
bool isLabelledAlike(const Point& a, const Point& b, bool areCompanions)
{
    // An archive may have been unpacked anywhere.
    const bool isOneUnpacked = a.source.file->container.empty() != b.source.file->container.empty();
    const bool isFiledAlike =
        isOneUnpacked ? fileNameOf(a.label(Label::Folder).text()) == fileNameOf(b.label(Label::Folder).text())
                      : !a.labels.has(Label::Folder) || folderOf(pathOf(a)) == folderOf(pathOf(b));
    const auto wordsOf = [](const Point& point) {
        std::vector<Symbol> words;
        for (const Tag& tag : point.tags) {
            for (const Word& word : wordsOfName(isOfSource(tag.kind) ? "" : fileNameOf(tag.value.text()))) {
                if (word.kind < Word::Kind::Counter) {
                    words.push_back(word.value);
                }
            }
        }
        return words;
    };
    return isFiledAlike && (areCompanions || wordsOf(a) == wordsOf(b)) && a.variant == b.variant &&
           a.settings == b.settings && std::ranges::all_of(allLabels(), [&](Label label) {
               return label == Label::Folder || a.label(label) == b.label(label) || !a.labels.has(label) ||
                      !b.labels.has(label);
           });
}

bool holdsRequests(const Point& point)
{
    return point.source.format->form == Format::Form::Requests;
}

bool isSameRun(const Point& a, const Point& b)
{
    if (a.isRetained() || b.isRetained()) {
        return false;
    }
    const auto differ = [](Symbol left, Symbol right) { return !left.empty() && !right.empty() && left != right; };
    const auto recordedHardware = [](const Point& point) {
        return isRecorded(point, Label::Hardware) ? point.label(Label::Hardware) : Symbol();
    };
    if (a.status != b.status || a.bucket != b.bucket || differ(a.run, b.run) ||
        differ(recordedHardware(a), recordedHardware(b))) {
        return false;
    }
    // A per-request file is the summary's even where it was cut, and so has other statistics.
    const bool isRequestsOf =
        holdsRequests(a) != holdsRequests(b) && a.source.format->client == b.source.format->client;
    const bool areCompanions = companionKey(a) == companionKey(b);
    if (isRequestsOf && areCompanions) {
        return true;
    }
    // Failed runs have too few figures to tell by.
    if (!a.ok() && !areCompanions && (a.run.empty() || a.run != b.run)) {
        return false;
    }
    return figuresAgree(a, b, areCompanions) &&
           (a.source.format != b.source.format || isLabelledAlike(a, b, areCompanions));
}

/// The record that leads: the one that knows most of the server, and then the one with the most digits.
auto rankOf(const Point& point)
{
    const auto records = [&point](Label label) { return isRecorded(point, label); };
    const auto latency = point.figures[Metric::TtftMean];
    return std::tuple(point.source.format->form != Format::Form::Typed, !holdsRequests(point), records(Label::Hardware),
                      latency && lastPlaceOf(*latency) < 1e-3, std::ranges::count_if(allLabels(), records));
}

template <class Key, class Value>
void offerFact(Facts<Key, Value>& facts, Key key, const typename Facts<Key, Value>::Fact* offered)
{
    const auto* known = facts.find(key);
    if (offered != nullptr && (known == nullptr || (known->origin.isInferred() && !offered->origin.isInferred()))) {
        facts.set(key, offered->value, offered->origin);
    }
}

void takeFigures(Point& lead, const Point& other)
{
    const auto all = lead.figures[Metric::Completed];
    const auto held = other.figures[Metric::Completed];
    if (all && held && *all != *held) {
        lead.notes.emplace_back(
            fmt::format("The per-request file, from which the distributions are, holds {} completed requests, not {}.",
                        readable(*held), readable(*all)));
        return;
    }
    for (const MetricInfo& row : allMetrics()) {
        // The lead's own formula is exact, where another file's copy of it may be rounded or have another divisor.
        const bool isDerivable = row.formula != Formula::None && lead.figures.has(row.operand) &&
                                 (row.formula != Formula::PerGpu || other.figures.has(Metric::Gpus));
        if (!isDerivable) {
            offerFact(lead.figures, row.metric, other.figures.find(row.metric));
        }
    }
}

/// The name of a run's own second file says nothing more, but a sheet's may. InferenceX's rows say all themselves.
void takeTags(Point& lead, const Point& other)
{
    if (lead.source.format->isOfInferencex) {
        return;
    }
    for (const Tag& tag : other.tags) {
        if (tag.kind == Tag::Kind::Field || tag.key.text() == tag_keys::heading) {
            lead.addTag(tag.key.text(), tag.value.text(), tag.kind);
        }
    }
    if (other.source.format->form == Format::Form::Typed && other.source.format != lead.source.format) {
        const std::string name = fmt::format("{}/{}", folderOf(pathOf(other)), stemOf(pathOf(other)));
        lead.addTag(tag_keys::sheet, lastComponents(name, 3), Tag::Kind::Name);
    }
}

void absorb(Point& lead, Point other)
{
    if (rankOf(other) > rankOf(lead)) {
        std::swap(lead, other);
    }
    takeFigures(lead, other);
    lead.lengthsAreMaxima = lead.lengthsAreMaxima || (other.lengthsAreMaxima && !lead.source.format->isOfInferencex);
    if (isRecorded(other, Label::Topology) && !isRecorded(lead, Label::Topology)) {
        lead.topology = other.topology;
    }
    for (const Label label : allLabels()) {
        // What the lead's own path does not say would part it from its neighbours on the curve.
        if (isRecorded(other, label)) {
            offerFact(lead.labels, label, other.labels.find(label));
        }
    }
    for (const Setting& setting : other.settings) {
        lead.offerSetting(setting.name.text(), setting.value.text());
    }
    takeTags(lead, other);
    for (const Symbol note : other.notes) {
        addOnce(lead.notes, note);
    }
    lead.remarks.showsClientCommand = lead.remarks.showsClientCommand || other.remarks.showsClientCommand;
    lead.remarks.didNotSpeculate = lead.remarks.didNotSpeculate || other.remarks.didNotSpeculate;
    lead.ranges.merge(other.ranges);
    lead.distributions.merge(other.distributions);
    lead.slo = lead.slo.empty() ? other.slo : lead.slo;
    lead.repeat = std::max(lead.repeat, other.repeat);
    lead.steering = lead.steering ? lead.steering : other.steering;
    if (other.recording) {
        lead.record(*other.recording);
    }
    lead.reason = lead.reason.text().size() < other.reason.text().size() ? other.reason : lead.reason;
    lead.run = lead.run.empty() ? other.run : lead.run;
    lead.alsoIn.push_back(std::move(other.source));
    std::ranges::move(other.alsoIn, std::back_inserter(lead.alsoIn));
}

/// Finds the few earlier points that a point may be, without looking at all.
class Index {
public:
    void add(const Point& point, std::size_t position)
    {
        for (const std::uint64_t key : keysOf(point, 0)) {
            m_positions[key].push_back(position);
        }
    }

    std::set<std::size_t> near(const Point& point) const
    {
        constexpr std::size_t mostPerKey = 16;
        std::set<std::size_t> found;
        for (const std::uint64_t key : keysOf(point, 1)) {
            if (const auto entry = m_positions.find(key); entry != m_positions.end()) {
                const auto newest = std::span(entry->second).last(std::min(entry->second.size(), mostPerKey));
                found.insert(newest.begin(), newest.end());
            }
        }
        return found;
    }

private:
    static std::vector<std::uint64_t> keysOf(const Point& point, int reach)
    {
        const std::hash<std::string> hash;
        std::vector<std::uint64_t> keys{
            hash(point.id), hash(companionKey(point)), hash(point.run.empty() ? point.id : point.run.text()),
            hash(std::string(fileNameOf(pathOf(point)))) + static_cast<std::uint64_t>(point.source.record)};
        using enum Metric;
        for (const Metric metric : {OutputTput, TotalTputPerGpu, TtftMean, TtftP50, E2eMean}) {
            const double value = point.figures[metric].value_or(0);
            // Rounding moves a value to a neighbouring whole number at most.
            for (int step = -reach; step <= reach && value > 0 && value < 1e15; ++step) {
                keys.push_back(static_cast<std::uint64_t>(std::llround(value) + step + 1) * 256 +
                               static_cast<std::uint64_t>(metric));
            }
        }
        return keys;
    }

    std::unordered_map<std::uint64_t, std::vector<std::size_t>> m_positions;
};

/// The file on disk, and the way within it if it is an archive. Empty if that is not known.
std::string placeOf(const Source& source)
{
    const SourceFile& file = *source.file;
    const std::size_t member =
        file.container.empty() ? file.displayPath.size() : std::min(file.container.size(), file.displayPath.size());
    return file.diskPath.empty() ? "" : file.diskPath + file.displayPath.substr(member);
}

/// In all that both have from their files. One reader may have more fields than another, and --set adds others.
bool valuesAgree(const Point& a, const Point& b)
{
    return a.status == b.status && a.bucket == b.bucket &&
           std::ranges::all_of(allMetrics(), [&](const MetricInfo& row) {
               const auto* left = a.figures.find(row.metric);
               const auto* right = b.figures.find(row.metric);
               return !left || !right || left->origin.kind != Origin::Kind::Recorded ||
                      right->origin.kind != Origin::Kind::Recorded || agreeingDigits(left->value, right->value);
           });
}

bool agreeIn(const Point& a, const Point& b, Label label)
{
    const auto isFromFile = [label](const Point& point) {
        return point.labels.has(label) && originOf(point, label)->kind != Origin::Kind::User;
    };
    const auto valueOf = [label](const Point& point) {
        return label == Label::Folder ? fileNameOf(point.label(label).text()) : point.label(label).text();
    };
    return !isFromFile(a) || !isFromFile(b) || valueOf(a) == valueOf(b);
}

/// By its source and record, if that still holds the same run. Rows may have moved within a file, and a file may have
/// been moved or copied.
bool isCopyOf(const Point& point, const Point& retained)
{
    if (!valuesAgree(point, retained)) {
        return false;
    }
    const bool labelsAgree =
        std::ranges::all_of(allLabels(), [&](Label label) { return agreeIn(point, retained, label); });
    const auto isFromIt = [&](const Source& source) {
        const bool isItsRecord = source.record == point.source.record;
        if (!placeOf(source).empty() && placeOf(source) == placeOf(point.source)) {
            return isItsRecord || labelsAgree;
        }
        return isItsRecord && labelsAgree && fileNameOf(source.file->displayPath) == fileNameOf(pathOf(point));
    };
    return isFromIt(retained.source) || std::ranges::any_of(retained.alsoIn, isFromIt) ||
           (point.ok() && labelsAgree && figuresAgree(point, retained));
}

/// A point that is open both in a snapshot and elsewhere stays as the first snapshot has it.
void dropCopiesOfRetained(std::vector<Point>& points)
{
    Index index;
    bool hasAny = false;
    std::vector<bool> isCopy(points.size());
    /// A retained point stands for one record of each other file or snapshot.
    std::set<std::pair<std::size_t, std::string>> taken;
    for (const bool ofSnapshots : {true, false}) {
        for (std::size_t i = 0; i < points.size() && (ofSnapshots || hasAny); ++i) {
            const Point& point = points[i];
            if (point.isRetained() != ofSnapshots) {
                continue;
            }
            const std::string& origin = ofSnapshots ? point.source.file->snapshot : point.source.file->displayPath;
            isCopy[i] = std::ranges::any_of(index.near(point), [&](std::size_t other) {
                return points[other].source.file->snapshot != origin && isCopyOf(point, points[other]) &&
                       taken.emplace(other, origin).second;
            });
            if (ofSnapshots && !isCopy[i]) {
                index.add(point, i);
                hasAny = true;
            }
        }
    }
    std::erase_if(points, [&](const Point& point) { return isCopy[static_cast<std::size_t>(&point - points.data())]; });
}

} // namespace

void mergeSameRuns(std::vector<Point>& points)
{
    std::size_t kept = 0;
    std::size_t indexed = 0;
    Index index;
    std::string container;
    /// The earlier points that a record of the current file has joined; each takes one at most.
    std::set<std::size_t> taken;
    for (Point& point : points) {
        if (container != pathOf(point)) {
            container = pathOf(point);
            for (const std::size_t position : std::exchange(taken, {})) {
                index.add(points[position], position);
            }
            for (; indexed < kept; ++indexed) {
                index.add(points[indexed], indexed);
            }
        }
        const std::set<std::size_t> near = indexed == 0 ? std::set<std::size_t>() : index.near(point);
        const auto same = std::ranges::find_if(near, [&](std::size_t position) {
            return !taken.contains(position) && isSameRun(points[position], point);
        });
        if (same != near.end()) {
            absorb(points[*same], std::move(point));
            taken.insert(*same);
        } else if (Point& place = points[kept++]; &place != &point) {
            place = std::move(point);
        }
    }
    points.resize(kept);
    dropCopiesOfRetained(points);
}

} // namespace sweepscope
