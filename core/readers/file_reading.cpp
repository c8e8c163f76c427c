#include "core/readers/file_reading.h"

#include "core/model/point_id.h"
#include "core/support/digest.h"
#include "core/support/quick_hash.h"

#include <algorithm>

namespace sweepscope {
namespace {

constexpr std::size_t mostProblems = 100;

/// It is only ever compared, and its text may be private.
Symbol digested(Symbol symbol)
{
    // Neighbouring records are mostly of one sweep.
    thread_local std::pair<Symbol, Symbol> latest;
    if (!symbol.empty() && symbol != latest.first) {
        latest = {symbol, Symbol(Digest::of(symbol.text()))};
    }
    return symbol.empty() ? symbol : latest.second;
}

} // namespace

FileReading::FileReading(std::shared_ptr<const SourceFile> file, std::string_view text, const TableChoices& choices)
    : m_file(std::move(file)), m_text(text), m_choices(choices)
{
}

const PathHints& FileReading::hints()
{
    if (!m_hints) {
        m_hints.emplace(m_file->tree->fullPath(m_file->path),
                        1 + static_cast<std::size_t>(std::ranges::count(m_file->path, '/')));
    }
    return *m_hints;
}

void FileReading::add(Point point, const Format& format, Place place, std::string_view record, PathTells most)
{
    const PathTells tells = std::min(format.pathTells, most);
    record = record.empty() ? m_text.substr(place.offset, place.length) : record;
    const bool isSameText = m_lastSource.offset == place.offset && m_lastSource.length == place.length;
    const std::size_t hash = isSameText ? m_lastSource.hash : quickHash(record);
    m_lastSource = {m_file, &format, place.line, ++m_records, place.offset, place.length, hash};
    point.source = m_lastSource;
    fixId(point);

    if (point.bucket != Bucket::Correctness && (!point.figures.has(Metric::Isl) || !point.figures.has(Metric::Osl))) {
        hints().supplyLengths(point);
    }
    if (tells >= PathTells::Load) {
        hints().supplyLoad(point);
    }
    if (tells >= PathTells::Series) {
        hints().supplySeries(point);
    }
    if (tells >= PathTells::Deployment) {
        hints().supplyDeployment(point);
    }
    point.variant = digested(point.variant);
    point.sweep = digested(point.sweep);
    m_results.points.push_back(std::move(point));
}

Source FileReading::sourceAt(const Format& format, Place place) const
{
    return {m_file, &format, place.line, static_cast<int>(m_results.evals.size()) + 1, place.offset, place.length};
}

void FileReading::add(Eval eval, const Format& format, Place place)
{
    eval.subject.source = sourceAt(format, place);
    putLeadFirst(eval.scores);
    m_results.evals.push_back(std::move(eval));
}

void FileReading::report(int line, std::string message, bool isUnfinished)
{
    ++m_records;
    m_results.damaged = true;
    m_results.unfinished = isUnfinished;
    if (m_results.problems.size() < mostProblems) {
        m_results.problems.push_back({m_file->displayPath, line, std::move(message)});
    } else if (m_results.problems.size() == mostProblems) {
        m_results.problems.push_back({m_file->displayPath, line, "more records are damaged, and are not listed"});
    }
}

} // namespace sweepscope
