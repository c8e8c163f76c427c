#include "core/sources/snapshot/writing.h"

#include "core/model/derive.h"
#include "core/sources/folder_tree.h"
#include "core/sources/privacy/redactor.h"
#include "core/sources/saving.h"
#include "core/sources/snapshot/reading.h"
#include "core/sources/snapshot/source_index.h"
#include "core/sources/snapshot/stored_checks.h"
#include "core/sources/snapshot/stored_eval.h"
#include "core/sources/snapshot/stored_point.h"
#include "core/sources/snapshot/stored_recipes.h"
#include "core/support/json/parser.h"
#include "core/support/text.h"

#include <QDir>
#include <fmt/format.h>

namespace sweepscope {
namespace {

using namespace snapshot;

/// The hashes that a first writing yields for the second.
struct Seals {
    std::string whole;
    std::vector<std::string> points;
};

class Writing {
public:
    Writing(const Dataset& dataset, const PointList& points, const EvalList& evals, const SourceIndex& sources,
            const SnapshotRequest& request)
        : m_dataset(dataset),
          m_points(points),
          m_evals(evals),
          m_sources(sources),
          m_request(request),
          m_recipes(dataset.lint, points)
    {
        m_redactor.addPrivateNamesOf(withSubjects(points, evals));
        m_redactor.addSecretsOf(dataset.lint.findings);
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
        writePoint(point, m_request.disclosure.errorText, out);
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
    const SourceIndex& m_sources;
    const SnapshotRequest& m_request;
    RecipeWriting m_recipes;
    Redactor m_redactor;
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

} // namespace

tl::expected<std::vector<std::string>, SaveFailure> saveSnapshot(const Dataset& dataset, PointList points,
                                                                 const SnapshotRequest& request)
{
    const auto denied = DeniedPatterns::of(request.disclosure.denied);
    if (!denied) {
        return failure(SaveFailure{denied.error()});
    }
    if (isSomeoneElses(request.path)) {
        return failure(
            SaveFailure{request.path + ": it is no snapshot, and would be overwritten; choose another name"});
    }
    EvalList evals = evalsOf(points);
    std::ranges::copy(dataset.unjoinedEvals(request.filter), std::back_inserter(evals));
    const auto sources = SourceIndex::of(withSubjects(points, evals));
    if (!sources) {
        return failure(SaveFailure{describe(sources.error())});
    }
    // Whatever the order in which the paths were named.
    std::ranges::stable_sort(points, {},
                             [&sources](const Point* point) { return sources->containerNameOf(*point->source.file); });

    std::ranges::sort(evals, {}, [&sources](const Eval* eval) {
        return std::pair(sources->nameOf(*eval->subject.source.file), eval->subject.source.record);
    });
    Writing writing(dataset, points, evals, *sources, request);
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

} // namespace sweepscope
