#pragma once

#include "core/readers/file_reading.h"
#include "core/support/json/value.h"

namespace sweepscope {

/// AIPerf's `profile_export.jsonl`: a record for each request, and one point for them all.
class AiperfRequests {
public:
    static bool recognises(const json::Value& record);

    Outcome<void> add(const json::Value& request, Place place);
    /// Does nothing if there was no request.
    void addTo(FileReading& reading) const;

private:
    void setThroughput(Point& point) const;

    std::optional<Place> m_first;
    RequestLatencies m_latencies;
    std::vector<RequestTimes> m_requests;
    double m_completed = 0;
    double m_failed = 0;
    std::string m_firstError;
    std::vector<double> m_inputs;
    std::vector<double> m_outputs;
    /// From the first start to the last end, in seconds. A double holds these to a microsecond.
    std::optional<Range> m_span;
};

} // namespace sweepscope
