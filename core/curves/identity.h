#pragma once

#include "core/curves/repeats.h"
#include "core/model/field.h"

#include <set>

namespace sweepscope {

/// Something that two runs must share to be a pair: a label that pairs, the workload, the GPUs or the load.
struct Trait {
    enum class Kind : std::uint8_t { Curve, Deployment, Load };

    /// The batch size stands for any number of requests that were sent at once.
    Field field;
    Kind kind;
};

const std::vector<Trait>& allTraits();

class IgnoredTraits {
public:
    /// As `--ignore` takes it. A label that never affects pairing is accepted, and changes nothing.
    Outcome<void> add(std::string_view name);
    void add(Field field) { m_fields.insert(field); }
    /// All that says what served the requests, as against what was asked of it.
    void addDeployment();
    /// As `add` takes them.
    std::vector<std::string> names() const;
    bool has(Field field) const { return m_fields.contains(field); }

    bool operator==(const IgnoredTraits&) const = default;

private:
    std::set<Field> m_fields;
};

struct Identity {
    /// One for each trait; empty where that is not recorded, or is ignored.
    std::vector<Symbol> values;

    static Identity of(const Point& point, const IgnoredTraits& ignored);
    Symbol operator[](Field field) const;
    /// With only the traits of that kind.
    Identity part(Trait::Kind kind) const;

    auto operator<=>(const Identity&) const = default;
};

} // namespace sweepscope
