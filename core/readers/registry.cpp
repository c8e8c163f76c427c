#include "core/readers/registry.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace sweepscope {

// Each is defined in its file under formats/.
extern const RecordReader aiperfReader;
extern const RecordReader genaiPerfReader;
extern const RecordReader inferencexAggregateReader;
extern const RecordReader inferencexAgenticReader;
extern const RecordReader inferencexApiReader;
extern const RecordReader llamaBatchedReader;
extern const RecordReader llamaBenchReader;
extern const RecordReader sglangBenchReader;
extern const RecordReader sweepscopeGateReader;
extern const RecordReader sweepscopePointReader;
extern const RecordReader vllmBenchReader;
extern const DocumentReader failedJobReader;
extern const DocumentReader guidellmReader;
extern const DocumentReader openInferMatrixReader;
extern const DocumentReader openInferSnapshotReader;
extern const EvalReader inferencexEvalReader;
extern const EvalReader inferencexEvalSubjectReader;
extern const EvalReader lmEvalReader;

extern const Format aiperfCsvFormat;
extern const Format aiperfRequestsFormat;
extern const Format gsm8kScriptFormat;
extern const Format llamaBenchCsvFormat;
extern const Format llamaBenchMarkdownFormat;
extern const Format llamaBenchyFormat;
extern const Format lmEvalTableFormat;
extern const Format openInferMarkdownFormat;
extern const Format sglangBenchLogFormat;
extern const Format typedTableFormat;
extern const Format vllmBenchLogFormat;
void readAiperfTables(std::vector<Grid>& grids, FileReading& reading);
void readLlamaBatchedTables(std::vector<Grid>& grids, FileReading& reading);
void readLlamaBenchTables(std::vector<Grid>& grids, FileReading& reading);
void readLlamaBenchyTables(std::vector<Grid>& grids, FileReading& reading);
void readLmEvalTables(std::vector<Grid>& grids, FileReading& reading);
void readPowerLogs(std::vector<Grid>& grids, FileReading& reading);
void readOpenInferMarkdown(std::vector<Grid>& grids, FileReading& reading);

namespace {

// The first that recognises a record or table takes it.
const std::array recordReaders{
    &sweepscopePointReader,     &sweepscopeGateReader, &inferencexApiReader, &inferencexAgenticReader,
    &inferencexAggregateReader, &sglangBenchReader,    &vllmBenchReader,     &aiperfReader,
    &genaiPerfReader,           &llamaBenchReader,     &llamaBatchedReader};
const std::array documentReaders{&guidellmReader, &openInferSnapshotReader, &openInferMatrixReader, &failedJobReader};
const std::array evalReaders{&lmEvalReader, &inferencexEvalReader, &inferencexEvalSubjectReader};
const std::array tableReaders{readPowerLogs,         readLmEvalTables,     readOpenInferMarkdown,
                              readLlamaBenchyTables, readLlamaBenchTables, readLlamaBatchedTables,
                              readAiperfTables};
const std::array textFormats{&aiperfCsvFormat,          &aiperfRequestsFormat, &llamaBenchCsvFormat,
                             &llamaBenchMarkdownFormat, &llamaBenchyFormat,    &openInferMarkdownFormat,
                             &sglangBenchLogFormat,     &typedTableFormat,     &vllmBenchLogFormat,
                             &lmEvalTableFormat,        &gsm8kScriptFormat};

template <class Readers>
Readers::value_type readerFor(const json::Value& record, const Readers& readers)
{
    const auto* found = std::ranges::find_if(readers, [&](const auto* reader) { return reader->recognises(record); });
    return found == readers.end() ? nullptr : *found;
}

} // namespace

const RecordReader* recordReaderFor(const json::Value& record)
{
    return readerFor(record, recordReaders);
}

const DocumentReader* documentReaderFor(const json::Value& record)
{
    return readerFor(record, documentReaders);
}

const EvalReader* evalReaderFor(const json::Value& record)
{
    return readerFor(record, evalReaders);
}

void readToolsTables(std::vector<Grid>& grids, FileReading& reading)
{
    for (const auto read : tableReaders) {
        read(grids, reading);
    }
}

const Format& formatNamed(std::string_view name)
{
    static const std::vector<const Format*> declared = [] {
        std::vector<const Format*> all(textFormats.begin(), textFormats.end());
        const auto formatOf = [](const auto* reader) { return &reader->format; };
        std::ranges::transform(recordReaders, std::back_inserter(all), formatOf);
        std::ranges::transform(evalReaders, std::back_inserter(all), formatOf);
        std::ranges::transform(documentReaders, std::back_inserter(all), formatOf);
        return all;
    }();
    if (const auto found = std::ranges::find(declared, name, &Format::name); found != declared.end()) {
        return **found;
    }
    static std::mutex mutex;
    static std::map<Symbol, Format> others;
    const std::scoped_lock lock(mutex);
    const Symbol kept(name);
    return others.try_emplace(kept, Format{kept.text()}).first->second;
}

std::string_view knownFormats()
{
    return "InferenceX, vLLM, SGLang, AIPerf, GenAI-Perf, GuideLLM, llama-bench or OpenInfer, nor a table of results";
}

} // namespace sweepscope
