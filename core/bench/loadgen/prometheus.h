#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace sweepscope {

/// One reading of a server's /metrics, in Prometheus's text format.
class Scrape {
public:
    /// A value for each set of labels, as it is written.
    using Series = std::map<std::string, double>;

    Scrape() = default;
    /// Lines that are no sample are passed over.
    explicit Scrape(std::string_view text);

    const Series& operator[](std::string_view name) const;

    /// How far a counter has risen since `before`, summed over the series whose labels hold `label`, as in `rank="0"`.
    /// Nothing if it is missing or was reset.
    std::optional<double> increaseSince(const Scrape& before, std::string_view name, std::string_view label = {}) const;

private:
    std::map<std::string, Series, std::less<>> m_metrics;
};

} // namespace sweepscope
