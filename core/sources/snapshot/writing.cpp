#include "core/sources/snapshot/writing.h"

#include "core/analysis/compare/sides.h"
#include "core/model/derive.h"
#include "core/render/text/points_report.h"
#include "core/sources/folder_tree.h"
#include "core/sources/privacy/redactor.h"
#include "core/sources/saving.h"
#include "core/sources/snapshot/reading.h"
#include "core/sources/snapshot/source_index.h"
#include "core/sources/snapshot/stored_checks.h"
#include "core/sources/snapshot/stored_eval.h"
#include "core/sources/snapshot/stored_point.h"
#include "core/sources/snapshot/stored_recipes.h"
#include "core/sources/snapshot/stored_view.h"
#include "core/support/json/parser.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QDir>
#include <QFileInfo>
#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

using namespace snapshot;

/// The hashes that a first writing yields for the second.
struct Seals {
    std::string whole;
    std::vector<std::string> points;
};

/// What goes into a snapshot.
struct Contents {
    /// Gives the findings, prices and problems.
    const Dataset* dataset = nullptr;
    PointList points = {};
    EvalList evals = {};
    /// For a comparison, by point or by what an eval was measured on.
    std::map<const Point*, std::string_view> sides = {};

    void add(const ComparedSide& side, std::string_view name)
    {
        const auto isNew = [&](const Point* point) {
            const auto [known, added] = sides.try_emplace(point, name);
            known->second = known->second == name ? name : "both";
            return added;
        };
        std::ranges::copy_if(side.points, std::back_inserter(points), isNew);
        for (const EvalList& own : {evalsOf(side.points), side.evals}) {
            std::ranges::copy_if(own, std::back_inserter(evals),
                                 [&isNew](const Eval* eval) { return isNew(&eval->subject); });
        }
    }
};

class Writing {
public:
    Writing(const Contents& contents, const SourceIndex& sources, const SnapshotRequest& request)
        : m_dataset(*contents.dataset),
          m_points(contents.points),
          m_evals(contents.evals),
          m_sides(contents.sides),
          m_sources(sources),
          m_request(request),
          m_recipes(m_dataset.lint, m_points)
    {
        m_redactor.addPrivateNamesOf(withSubjects(m_points, m_evals));
        m_redactor.addSecretsOf(m_dataset.lint.findings);
        m_view = viewToKeep();
    }

    std::string text(const Seals& seals)
    {
        Output out([this](std::string_view value, std::string_view key) { return m_redactor.clean(value, key); });
        json::Writer& writer = out.raw();
        writer.beginObject();
        writer.text("format", formatName);
        writer.number("schema", schema);
        writer.text("sha256", seals.whole);
        Statements said = m_request.statements;
        for (const FetchManifest& fetch : m_dataset.fetches) {
            said.add({fetch.caveats, {}, {}});
        }
        out.texts("notes", said.notes);
        out.texts("claims", m_request.statements.claims);
        out.texts("non_claims", m_request.statements.nonClaims);

        if (m_view != View()) {
            writer.beginObject("view");
            writeView(m_view, out);
            writer.end();
        }
        writeSources(out);
        writeHardware(out);
        writer.beginArray("points");
        for (std::size_t i = 0; i < m_points.size(); ++i) {
            writeWholePoint(*m_points[i], i < seals.points.size() ? seals.points[i] : "", out);
        }
        writer.end();
        writeEvals(out);
        writeOriginSets(out);
        m_recipes.writeAll(out);
        writeChecks(m_dataset, m_points, out);
        return writer.finish();
    }

    const Redactor& redactor() const { return m_redactor; }

private:
    /// Without the conditions that leave out none of its points, or that name a path or anything else that is private.
    View viewToKeep() const
    {
        View view = m_request.view;
        Redactor trial = m_redactor;
        for (const auto& [field, values] : m_request.view.options.filter.wanted()) {
            const auto passes = [&, &key = field](const Point* point) {
                return m_request.view.options.filter.wants(key, textOf(*point, key));
            };
            const auto isPrivate = [&trial](const std::string& value) { return trial.clean(value, {}) != value; };
            if (field == Field(Attribute::Path) || std::ranges::any_of(values, isPrivate) ||
                std::ranges::all_of(m_points, passes)) {
                std::ranges::for_each(values, [&, &key = field](const std::string& value) {
                    view.options.filter.want(key, value, false);
                });
            }
        }
        return view;
    }

    /// A tag is kept only where it tells, which one that the view groups or filters by does.
    Point withTagsOfTheView(Point point) const
    {
        for (Tag& tag : point.tags) {
            const Field field = TagKey{tag.key};
            if (!tag.isTelling() &&
                (isAmong(field, m_view.options.seriesFields) || m_view.options.filter.wanted().contains(field))) {
                tag = {tag.key, Symbol(tag.shownValue()), Tag::Kind::User};
            }
        }
        return point;
    }

    /// From the snapshot's folder, unless that would tell of someone's home.
    std::string wayToSources() const
    {
        if (m_sources.root().empty()) {
            return {};
        }
        const QDir folder(
            QFileInfo(QFileInfo(QString::fromStdString(m_request.path)).absolutePath()).canonicalFilePath());
        const std::string way =
            QDir::cleanPath(folder.relativeFilePath(QString::fromStdString(m_sources.root())) + "/.").toStdString();
        const std::string whole = folder.path().toStdString() + "/";
        const auto homeOf = [](const std::string& path) {
            return path.substr(0, path.size() - split(Redactor().clean(path, {}), "]").back().size());
        };
        const bool entersAHome = !homeOf(m_sources.root()).empty() && homeOf(m_sources.root()) != homeOf(whole);
        return entersAHome || Redactor().clean(way, {}) != way ? "" : way;
    }

    void writeSources(Output& out) const
    {
        out.text("source_root", wayToSources());
        out.raw().beginArray("sources");
        for (const auto& [name, sha256] : m_sources.hashes()) {
            out.raw().beginObject();
            out.text("path", name);
            out.text("sha256", sha256);
            out.raw().end();
        }
        out.raw().end();
        if (const std::size_t count = m_dataset.unreadFiles() + m_dataset.awaitedFiles.size(); count > 0) {
            out.raw().count("unread_files", count);
        }
    }

    void writeHardware(Output& out) const
    {
        std::map<std::string, std::map<std::string_view, Cited>> constants;
        for (const Point* point : m_points) {
            for (const auto& [key, metric] : {std::pair("usd_per_gpu_hour", Metric::CostPerMtok),
                                              std::pair("kw_per_gpu", Metric::TotalTputPerMw)}) {
                if (const Cited* constant = constantFor(metric, *point, m_dataset.hardware)) {
                    constants[point->label(Label::Hardware).text()].try_emplace(key, *constant);
                }
            }
        }
        out.raw().beginArray("hardware");
        for (const auto& [name, own] : constants) {
            out.raw().beginObject();
            out.text("name", name);
            for (const auto& [key, constant] : own) {
                out.raw().beginObject(key);
                out.raw().number("value", constant.value);
                out.text("citation", constant.citation);
                out.raw().end();
            }
            out.raw().end();
        }
        out.raw().end();
    }

    void writeSource(std::string_view key, const Source& source, Output& out) const
    {
        const std::string name = m_sources.nameOf(*source.file);
        const std::string container = m_sources.containerNameOf(*source.file);
        out.raw().beginObject(key);
        out.text("path", name);
        out.text("archive", container == name ? "" : container);
        out.text("format", source.format->name);
        out.raw().number("line", source.line);
        out.raw().number("record", source.record);
        out.raw().end();
    }

    void writeWholePoint(const Point& point, std::string_view check, Output& out) const
    {
        out.raw().beginObject();
        writePoint(withTagsOfTheView(point), m_request.disclosure.errorText, out);
        out.text("side", m_sides.at(&point));
        writeSource("source", point.source, out);
        if (!point.alsoIn.empty()) {
            out.raw().beginArray("also_in");
            for (const Source& source : point.alsoIn) {
                writeSource({}, source, out);
            }
            out.raw().end();
        }
        if (point.join) {
            m_recipes.writeJoin(*point.join, out);
        }
        out.raw().text("check", check);
        out.raw().end();
    }

    void writeEvals(Output& out) const
    {
        out.raw().beginArray("evals");
        for (const Eval* eval : m_evals) {
            out.raw().beginObject();
            writeEval(*eval, out);
            out.text("side", m_sides.at(&eval->subject));
            writeSource("source", eval->subject.source, out);
            out.raw().end();
        }
        out.raw().end();
    }

    void writeOriginSets(Output& out) const
    {
        std::map<std::string, OriginSet> sets;
        for (const Point* point : withSubjects(m_points, m_evals)) {
            OriginSet origins = originsOf(*point);
            sets.try_emplace(digestOf(origins), std::move(origins));
        }
        out.raw().beginObject("origins");
        for (const auto& [digest, origins] : sets) {
            out.raw().beginObject(digest);
            writeOrigins(origins, out);
            out.raw().end();
        }
        out.raw().end();
    }

    const Dataset& m_dataset;
    const PointList& m_points;
    const EvalList& m_evals;
    const std::map<const Point*, std::string_view>& m_sides;
    const SourceIndex& m_sources;
    const SnapshotRequest& m_request;
    RecipeWriting m_recipes;
    Redactor m_redactor;
    View m_view;
};

/// The pattern that matches a key or value first, and the path of that.
std::optional<std::pair<std::string, std::string>> findMatch(const json::Value& value, const DeniedPatterns& denied)
{
    for (const std::string_view text : {value.key, value.text}) {
        if (const auto pattern = denied.matchIn(text)) {
            return std::pair(*pattern, "");
        }
    }
    for (std::size_t i = 0; i < value.children.size(); ++i) {
        if (auto match = findMatch(value.children[i], denied)) {
            match->second.insert(0,
                                 value.isObject() ? fmt::format(".{}", value.children[i].key) : fmt::format("[{}]", i));
            return match;
        }
    }
    return std::nullopt;
}

/// A source, a document or anything else that is no snapshot.
bool isSomeoneElses(const std::string& path)
{
    return QFileInfo(QString::fromStdString(path)).size() > 0 && !isSnapshot(readTextFile(path, path).value_or(""));
}

Saved save(Contents contents, const SnapshotRequest& request)
{
    const auto denied = DeniedPatterns::of(request.disclosure.denied);
    if (!denied) {
        return failure(SaveFailure{denied.error()});
    }
    if (isSomeoneElses(request.path)) {
        return failure(
            SaveFailure{request.path + ": it is no snapshot, and would be overwritten; choose another name"});
    }
    PointList& points = contents.points;
    EvalList& evals = contents.evals;
    const auto sources = SourceIndex::of(withSubjects(points, evals));
    if (!sources) {
        return failure(SaveFailure{describe(sources.error())});
    }
    // Whatever the order in which the paths were named.
    std::ranges::stable_sort(points, {},
                             [&sources](const Point* point) { return sources->containerNameOf(*point->source.file); });

    std::ranges::stable_sort(evals, {}, [&sources](const Eval* eval) {
        return std::pair(sources->nameOf(*eval->subject.source.file), eval->subject.source.record);
    });
    Writing writing(contents, *sources, request);
    Seals seals;
    json::Parser parser;
    auto document = parser.parse(writing.text(seals), json::Arrays::Whole);
    if (document) {
        std::ranges::transform((*document)["points"].children, std::back_inserter(seals.points), checkOf);
        document = parser.parse(writing.text(seals), json::Arrays::Whole);
    }
    if (!document) {
        return failure(SaveFailure{"the snapshot would not open again: " + document.error().message});
    }
    if (const auto match = findMatch(*document, *denied)) {
        return failure(SaveFailure{refusalFor(match->first, match->second.substr(1)), true});
    }
    seals.whole = sha256Of(*document, "sha256");
    if (const auto saved = saveFile(request.path, writing.text(seals)); !saved) {
        return failure(SaveFailure{describe(saved.error())});
    }
    return writing.redactor().report();
}

} // namespace

Saved saveSnapshot(const ComparedSide& whole, const SnapshotRequest& request)
{
    Contents contents{whole.dataset};
    contents.add(whole, {});
    return save(std::move(contents), request);
}

Saved saveSnapshot(const Comparison& comparison, SnapshotRequest request)
{
    Dataset both;
    both.hardware = comparison.candidate.dataset->hardware;
    std::vector datasets{comparison.base.dataset};
    addOnce(datasets, comparison.candidate.dataset);
    for (const Dataset* each : datasets) {
        both.lint.append(each->lint);
        std::ranges::copy(each->resultConfigs, std::back_inserter(both.resultConfigs));
        std::ranges::copy(each->fetches, std::back_inserter(both.fetches));
        std::ranges::copy(each->snapshots, std::back_inserter(both.snapshots));
        std::ranges::copy(each->awaitedFiles, std::back_inserter(both.awaitedFiles));
        std::ranges::copy(each->problemsAndQuestions(), std::back_inserter(both.problems));
    }
    Contents contents{&both};
    contents.add(comparison.base, "base");
    contents.add(comparison.candidate, "candidate");
    request.view.comparison = settledChoiceOf(comparison, request.view.comparison.value_or(CompareChoice()).thresholds);
    return save(std::move(contents), request);
}

} // namespace sweepscope
