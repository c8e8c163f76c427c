#include "core/results/result_file.h"

#include "core/base/digest.h"
#include "core/base/text.h"
#include "core/json/parser.h"
#include "core/json/records.h"
#include "core/results/derive.h"
#include "core/results/field.h"
#include "core/results/path_hints.h"
#include "core/results/readers/reader.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

const RecordReader* readerFor(const json::Value& record)
{
    static const std::array readers{&inferencexApiReader, &inferencexAgenticReader, &inferencexAggregateReader,
                                    &sglangBenchReader, &vllmBenchReader};
    const auto* found = std::ranges::find_if(readers, [&](const auto* reader) { return reader->recognises(record); });
    return found == readers.end() ? nullptr : *found;
}

/// From what the record holds, so that moving or reformatting the file keeps the id.
std::string idOf(const Point& point)
{
    Digest digest;
    for (const Label label : allLabels()) {
        digest.add(point.label(label).text());
    }
    for (const MetricInfo& row : allMetrics()) {
        if (const auto value = point.figures[row.metric]) {
            digest.add(*value);
        }
    }
    return fmt::format("{:012x}", digest.value() >> 16U);
}

class FileReading {
public:
    explicit FileReading(std::shared_ptr<const SourceFile> file) : m_file(std::move(file)) {}

    void read(const json::Record& record)
    {
        ++m_records;
        if (!record.error.empty()) {
            reportDamage(record.line, record.error);
            return;
        }
        const auto value = m_parser.parse(record.text);
        if (!value) {
            reportDamage(record.line + value.error().linesIn, value.error().message);
        } else if (const RecordReader* reader = readerFor(*value)) {
            addPoint(*reader, *value, record);
        } else if (m_unknownRecords++ == 0) {
            m_firstUnknownLine = record.line;
        }
    }

    FileResults finish()
    {
        if (m_unknownRecords > 0 && !m_results.points.empty()) {
            reportDamage(m_firstUnknownLine, counted(m_unknownRecords, "record") + " of no known result format");
        } else if (m_results.points.empty() && m_results.problems.empty()) {
            m_results.problems.push_back(
                {m_file->displayPath,
                 {},
                 m_records == 0 ? "the file holds no records" : fmt::format("not a result of {}", knownFormats())});
        }
        return std::move(m_results);
    }

private:
    void reportDamage(int line, std::string message)
    {
        m_results.damaged = true;
        m_results.problems.push_back({m_file->displayPath, line, std::move(message)});
    }

    const PathHints& hints()
    {
        if (!m_hints) {
            m_hints.emplace(m_file->tree->fullPath(m_file->path));
        }
        return *m_hints;
    }

    void addPoint(const RecordReader& reader, const json::Value& value, const json::Record& record)
    {
        Point point;
        RecordFields fields(value, point);
        reader.read(fields);
        if (const auto& fault = fields.fault()) {
            reportDamage(record.line, *fault);
            return;
        }
        point.source = {m_file,
                        reader.format,
                        record.line,
                        m_records,
                        record.offset,
                        record.text.size(),
                        std::hash<std::string_view>{}(record.text)};
        discardNonMeasurements(point);
        point.id = idOf(point);
        if (!point.figures.has(Metric::Isl) || !point.figures.has(Metric::Osl)) {
            hints().supplyLengths(point);
        }
        if (!reader.describesServer) {
            hints().supplyDeployment(point);
        }
        m_results.points.push_back(std::move(point));
    }

    std::shared_ptr<const SourceFile> m_file;
    json::Parser m_parser;
    std::optional<PathHints> m_hints;
    FileResults m_results;
    int m_records = 0;
    std::size_t m_unknownRecords = 0;
    int m_firstUnknownLine = 1;
};

} // namespace

std::string_view knownFormats()
{
    return "InferenceX, vLLM bench serve (JSON) or SGLang bench_serving (JSON Lines)";
}

FileResults readResults(const std::shared_ptr<const SourceFile>& file, std::string_view text, Progress& progress)
{
    const std::string_view content = trimmed(text);
    if (content.empty()) {
        return {{}, {{file->displayPath, {}, "the file is empty"}}, true};
    }
    FileReading reading(file);
    json::RecordSplitter splitter(text);
    for (auto record = splitter.next(); record && !progress.cancelled(); record = splitter.next()) {
        reading.read(*record);
        progress.advanceStep(static_cast<double>(record->offset) / static_cast<double>(text.size()));
    }
    FileResults results = reading.finish();
    const bool isEmptyArray = content.starts_with('[') && trimmed(content.substr(1)) == "]";
    if (results.points.empty() && !json::startsLikeRecords(content) && !isEmptyArray) {
        // One remark on the file says more than one on each of its lines.
        results.problems = {
            {file->displayPath, 1, fmt::format("not JSON records, so not a result of {}", knownFormats())}};
        results.damaged = !content.starts_with('[');
    }
    return results;
}

} // namespace sweepscope
