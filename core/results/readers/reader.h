#pragma once

#include "core/results/readers/record_fields.h"

namespace sweepscope {

/// Turns one JSON record of one format into a point. result_file.cpp lists the readers.
struct RecordReader {
    std::string_view format;
    bool (*recognises)(const json::Value& record);
    void (*read)(RecordFields& fields);
    /// False for a load generator's own file, where the path may know more about the server than the record does.
    bool describesServer;
};

extern const RecordReader inferencexAggregateReader;
extern const RecordReader inferencexAgenticReader;
extern const RecordReader inferencexApiReader;
extern const RecordReader sglangBenchReader;
extern const RecordReader vllmBenchReader;

} // namespace sweepscope
