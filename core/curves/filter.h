#pragma once

#include "core/model/field.h"
#include "core/model/limit.h"

#include <map>
#include <set>

namespace sweepscope {

/// A point passes if it meets every limit and, for every field named, has one of the wanted values. The empty value
/// means "not recorded".
class Filter {
public:
    /// Adds "FIELD=VALUE", "FIELD=A,B" or a limit such as "METRIC<=N".
    Outcome<void> add(std::string_view condition);
    void want(Field field, const std::string& value, bool wanted);

    void wantOnly(Field field, const std::string& value);
    bool wants(Field field, const std::string& value) const;
    const std::map<Field, std::set<std::string>>& wanted() const { return m_wanted; }
    bool empty() const { return m_wanted.empty() && m_limits.empty(); }

    const std::vector<Limit>& allLimits() const { return m_limits; }
    void setLimits(std::vector<Limit> limits) { m_limits = std::move(limits); }
    /// Those on what was measured. A front or a ranking judges whole configurations by them, and shows what misses.
    std::vector<Limit> limits() const;
    /// Without those. A limit on the set-up, such as "gpus<=8", stays.
    Filter withoutLimits() const;
    /// As a point would pass, with its score for `accuracy`. "task" is a field of it too.
    bool holds(const Eval& eval) const;
    /// Whether it passes in all that it records. For what an eval was measured on, which has no load or lengths.
    bool mayHold(const Point& subject) const;

    /// The points that pass, leaving `ignored` out of the test.
    PointList select(const std::vector<Point>& points, std::optional<Field> ignored = {}) const;

    PointList select(PointList points) const;
    /// "no point has hardware h2oo; it is b200 or h200", for points of which none passes.
    std::string whyNonePasses(const PointList& points) const;
    /// "precision fp8; hardware b200 or h200"
    std::string describe() const;
    /// Each as `add` takes it.
    std::vector<std::string> conditions() const;

    bool operator==(const Filter&) const = default;

private:
    bool passes(const Point& point, std::optional<Field> ignored) const;

    std::map<Field, std::set<std::string>> m_wanted;
    std::vector<Limit> m_limits;
};

struct FacetValue {
    std::string value;
    /// Points that have it and pass the filters on all other fields.
    std::size_t count = 0;
};

struct Facet {
    Field field;
    std::vector<FacetValue> values;
};

/// The fields worth filtering these points by: those in which they differ.
std::vector<Facet> facetsOf(const std::vector<Point>& points, const Filter& filter);

} // namespace sweepscope
