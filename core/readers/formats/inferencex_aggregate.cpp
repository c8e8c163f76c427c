#include "core/readers/formats/inferencex_common.h"
#include "core/readers/formats/inferencex_server.h"
#include "core/readers/formats/inferencex_throughput.h"
#include "core/readers/formats/reader.h"

namespace sweepscope {
namespace {

bool isInferencexAggregate(const json::Value& row)
{
    // By the key, not its value: a failed job leaves it null.
    return row.has("hw") && row.has("conc") && row.mentions("tput_per_gpu");
}

void readInferencexAggregate(RecordFields& fields)
{
    inferencex::readArtifactLabels(fields);
    inferencex::readArtifactDeployment(fields);
    inferencex::readSpecDecode(fields);
    fields.figure(Metric::Isl, "isl");
    fields.figure(Metric::Osl, "osl");
    fields.figure(Metric::Concurrency, "conc");
    inferencex::readOutcome(fields);
    inferencex::PerGpuThroughput(fields, inferencex::PerGpuThroughput::Within::Row).storeIn(fields.point());
    inferencex::readFlatLatencies(fields, "", false);
    inferencex::readPower(fields, "");
}

} // namespace

extern const RecordReader inferencexAggregateReader{
    {.name = "inferencex-agg", .isOfInferencex = true}, isInferencexAggregate, readInferencexAggregate};

} // namespace sweepscope
