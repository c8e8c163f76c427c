#include "core/sources/snapshot/reading.h"

#include "core/model/derive.h"
#include "core/readers/registry.h"
#include "core/sources/snapshot/migration.h"
#include "core/sources/snapshot/stored_checks.h"
#include "core/sources/snapshot/stored_eval.h"
#include "core/sources/snapshot/stored_point.h"
#include "core/sources/snapshot/stored_recipes.h"
#include "core/sources/snapshot/stored_view.h"
#include "core/support/dates.h"
#include "core/support/json/parser.h"
#include "core/support/json/records.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QDir>
#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

using namespace snapshot;
using json::Value;

constexpr std::string_view editedNote = "This point was edited in its snapshot after that was saved.";

std::optional<Cited> constantOf(const Value& stored)
{
    const double value = stored["value"].number().value_or(0);
    return value > 0 ? std::optional(Cited{value, std::string(stored["citation"].text)}) : std::nullopt;
}

void tagSide(const Value& stored, Point& point)
{
    if (const std::string_view side = stored["side"].text; !side.empty()) {
        std::erase_if(point.tags, [](const Tag& tag) { return tag.key.text() == tag_keys::comparedAs; });
        point.addTag(tag_keys::comparedAs, side == "both" ? "" : side, Tag::Kind::Source);
    }
}

class SnapshotReading {
public:
    SnapshotReading(const Value& document, std::string_view text, const SourceFile& file)
        : m_document(document), m_text(text), m_file(file)
    {
    }

    Snapshot read()
    {
        m_snapshot.summary = {
            m_file.displayPath,
            {textsOf(m_document["notes"]), textsOf(m_document["claims"]), textsOf(m_document["non_claims"])},
            static_cast<std::size_t>(m_document["unread_files"].count().value_or(0)),
            sha256Of(m_document, "sha256") == m_document["sha256"].text,
            retainedViewOf(m_document)};
        readSources();
        for (const Value& stored : m_document["hardware"].children) {
            const std::string name(stored["name"].text);
            m_hardware[name] = std::make_shared<const HardwareEntry>(
                HardwareEntry{name, constantOf(stored["usd_per_gpu_hour"]), constantOf(stored["kw_per_gpu"])});
        }
        RecipeReading recipes(m_document, m_file.displayPath, m_snapshot.problems);
        for (const Value& stored : m_document["points"].children) {
            readWholePoint(stored, recipes);
        }
        for (const Value& stored : m_document["evals"].children) {
            if (auto eval = readEval(stored, m_document["origins"])) {
                eval->subject.source = sourceOf(stored["source"]);
                tagSide(stored, eval->subject);
                eval->subject.constants = std::make_shared<const HardwareEntry>();
                m_snapshot.evals.push_back(std::move(*eval));
            } else {
                m_snapshot.problems.push_back(
                    {m_file.displayPath, {}, fmt::format("eval {}: {}", stored["task"].text, eval.error())});
            }
        }
        m_snapshot.lint = std::move(recipes.report());
        m_snapshot.resultConfig = readChecks(m_document, m_file.displayPath);
        return std::move(m_snapshot);
    }

private:
    void readSources()
    {
        if (m_document.has("source_root") && !m_file.diskPath.empty() && m_file.container.empty()) {
            const std::string way = fmt::format("{}/{}", folderOf(m_file.diskPath), m_document["source_root"].text);
            m_snapshot.sourceFolder = QDir::cleanPath(QString::fromStdString(way)).toStdString();
        }
        for (const Value& stored : m_document["sources"].children) {
            m_snapshot.hashes.emplace(stored["path"].text, stored["sha256"].text);
        }
    }

    Source sourceOf(const Value& stored)
    {
        const std::string path(stored["path"].text);
        std::shared_ptr<const SourceFile>& file = m_files[path];
        if (!file) {
            SourceFile told{nullptr, path, path};
            told.container = stored["archive"].text;
            const std::string name = told.container.empty() ? path : told.container;
            told.diskPath =
                m_snapshot.sourceFolder.empty()
                    ? ""
                    : QDir::cleanPath(QString::fromStdString(m_snapshot.sourceFolder + "/" + name)).toStdString();
            told.snapshot = m_file.displayPath;
            told.sha256 = m_snapshot.hashes.contains(name) ? m_snapshot.hashes.at(name) : "";
            file = std::make_shared<const SourceFile>(std::move(told));
        }
        return {file, &formatNamed(stored["format"].text), stored["line"].count().value_or(1),
                stored["record"].count().value_or(1)};
    }

    void readWholePoint(const Value& stored, const RecipeReading& recipes)
    {
        const std::string id(stored["id"].text);
        const bool isEdited = !m_snapshot.summary.isIntact && checkOf(stored) != stored["check"].text;
        if (isEdited) {
            m_snapshot.editedPoints.push_back(id);
        }
        auto point = readPoint(stored, m_document["origins"]);
        if (!point) {
            constexpr std::size_t mostPlaced = 100;
            const std::size_t at =
                m_snapshot.problems.size() < mostPlaced ? m_text.find('"' + id + '"') : std::string_view::npos;
            const auto line = at == std::string_view::npos
                                  ? std::nullopt
                                  : std::optional(1 + static_cast<int>(std::ranges::count(m_text.substr(0, at), '\n')));
            m_snapshot.problems.push_back({m_file.displayPath, line, fmt::format("point {}: {}", id, point.error())});
            return;
        }
        point->source = sourceOf(stored["source"]);
        tagSide(stored, *point);
        migrate(*point, m_document["schema"].count().value_or(schema));
        // A name is stored only where it told runs apart. It may do so beside other runs.
        if (point->source.format->pathTells != PathTells::Lengths && !point->tag(Symbol(tag_keys::fileName))) {
            point->addTag(tag_keys::fileName, stemOf(point->source.file->displayPath), Tag::Kind::Name);
        }
        for (const Value& source : stored["also_in"].children) {
            point->alsoIn.push_back(sourceOf(source));
        }
        point->join = recipes.joinOf(stored["recipe"]);
        // Hardware that had no price then has none now, whatever this machine's table says.
        const std::string& hardware = point->label(Label::Hardware).text();
        auto& constants = m_hardware[hardware];
        point->constants = constants =
            constants ? constants : std::make_shared<const HardwareEntry>(HardwareEntry{hardware, {}, {}});
        if (isEdited) {
            addOnce(point->notes, Symbol(editedNote));
            discardNonMeasurements(*point);
        }
        m_snapshot.points.push_back(std::move(*point));
    }

    const Value& m_document;
    std::string_view m_text;
    const SourceFile& m_file;
    Snapshot m_snapshot;
    std::map<std::string, std::shared_ptr<const SourceFile>> m_files;
    std::map<std::string, std::shared_ptr<const HardwareEntry>> m_hardware;
};

} // namespace

bool isSnapshot(std::string_view text)
{
    if (!json::startsLikeRecords(text)) {
        return false;
    }
    // Near the start of its one record, unless a tool has sorted the keys.
    const json::Record first = json::RecordSplitter(text).next().value_or(json::Record());
    text = first.error.empty() ? first.text : text;
    const std::size_t at = text.find(fmt::format("\"{}\"", formatName));
    return at != std::string_view::npos && trimmed(text.substr(0, text.rfind(':', at))).ends_with("\"format\"");
}

Result<Snapshot> readSnapshot(std::string_view text, const SourceFile& file)
{
    json::RecordSplitter splitter(text);
    const json::Record record = splitter.next().value_or(json::Record());
    if (!record.error.empty()) {
        return failure(Problem{file.displayPath, record.line, record.error});
    }
    if (const auto more = splitter.next()) {
        return failure(Problem{file.displayPath, more->line, "there is more text after the snapshot"});
    }
    json::Parser parser;
    const auto document = parser.parse(record, json::Arrays::Whole);
    if (!document) {
        return failure(Problem{file.displayPath, record.line + document.error().linesIn, document.error().message});
    }
    const int version = (*document)["schema"].count().value_or(0);
    if (version > schema) {
        return failure(Problem{
            file.displayPath,
            {},
            fmt::format(
                "this snapshot has schema {}, which is newer than this Sweepscope reads ({}); upgrade to open it",
                version, schema)});
    }
    if (version == 0) {
        return failure(Problem{file.displayPath, {}, "this snapshot states no schema number"});
    }
    return SnapshotReading(*document, text, file).read();
}

} // namespace sweepscope
