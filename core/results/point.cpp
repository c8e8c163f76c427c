#include "core/results/point.h"

#include "core/base/text.h"

namespace sweepscope {

std::string_view name(Status status)
{
    return status == Status::Ok ? "ok" : "failed";
}

std::string_view name(Bucket bucket)
{
    constexpr std::array names{"serving", "supplemental", "direct", "trace", "correctness"};
    return names.at(static_cast<std::size_t>(bucket));
}

void Point::offerLabel(Label which, std::string_view text, Origin origin)
{
    constexpr std::size_t longestLabel = 300;
    text = trimmed(text);
    if (!text.empty() && !labels.has(which)) {
        labels.set(which, Symbol(shortened(text, longestLabel)), origin);
    }
}

void Point::setTopology(const Topology& known, Origin origin)
{
    topology = known;
    offerLabel(Label::Topology, describe(known), origin);
}

void Point::fail(std::string why)
{
    status = Status::Failed;
    reason = std::move(why);
}

} // namespace sweepscope
