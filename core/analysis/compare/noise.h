#pragma once

#include "core/model/point.h"
#include "core/support/problem.h"

namespace sweepscope {

/// Metrics that move together, and are about as noisy.
enum class Family : std::uint8_t {
    Throughput,
    Tpot,
    Ttft,
    E2e,
    TpotTail,
    TtftTail,
    E2eTail,
    Itl,
    ItlTail,
    Energy,
    Power,
    Acceptance
};

/// Nothing for what is no measurement, or has no better direction.
std::optional<Family> familyOf(Metric metric);

/// How a change was told from noise.
enum class Basis : std::uint8_t { Table, History, Threshold, Repeats };

std::string_view name(Basis basis);

/// How far two runs of one configuration lie apart, as the logarithm of their ratio.
struct Noise {
    Basis basis = Basis::Table;
    /// Even repeats call no smaller change: those of one server's life agree better than two launches do.
    double floor = 0;
    /// What 5% of such pairs exceed. A threshold is a plain share instead.
    double limit = 0;

    bool isExceededBy(double ratio) const;
    /// The chance that noise alone moves a run this far in this direction. Only for a ratio that exceeds it.
    double chanceOf(double ratio) const;
    bool operator==(const Noise&) const = default;
};

/// The user's word on what counts as a change.
class Thresholds {
public:
    /// "5%" for every metric, or "METRIC=5%" for one and those that move with it.
    Outcome<void> add(std::string_view text);
    std::optional<double> of(Family family) const;

    bool operator==(const Thresholds&) const = default;

private:
    std::optional<double> m_general;
    std::map<Family, double> m_shares;
};

struct LearntNoise {
    std::map<Metric, Noise> byMetric = {};
    /// The most pairs of runs that any metric's noise was learnt from.
    std::size_t pairs = 0;

    bool operator==(const LearntNoise&) const = default;
};

class NoiseModel {
public:
    static constexpr std::size_t leastPairs = 20;

    /// Learns from `history`: consecutive runs of one configuration and image, at most two days apart. The runs that
    /// are being `judged` have no say in it.
    NoiseModel(const PointList& history, const PointList& judged, Thresholds thresholds);

    NoiseModel(LearntNoise learnt, Thresholds thresholds)
        : m_thresholds(std::move(thresholds)), m_learnt(std::move(learnt))
    {
    }

    Noise of(Metric metric) const;
    const LearntNoise& learnt() const { return m_learnt; }

private:
    Thresholds m_thresholds;
    LearntNoise m_learnt;
};

} // namespace sweepscope
