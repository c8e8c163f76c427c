#pragma once

#include "core/support/problem.h"

#include <map>
#include <string_view>
#include <vector>

namespace sweepscope {

/// A constant together with whose word it is.
struct Cited {
    double value = 0;
    /// "source, date"
    std::string citation;
};

struct HardwareEntry {
    std::string name;
    std::optional<Cited> usdPerGpuHour;
    std::optional<Cited> kwPerGpu;
    /// The listed prices. `usdPerGpuHour` is the first, unless the user chooses the second or names another.
    std::optional<Cited> ownership = {};
    std::optional<Cited> rent = {};
};

/// The user's word on what a GPU-hour costs.
struct Prices {
    bool isRented = false;
    /// By hardware. They hold whether it is owned or rented.
    std::map<std::string, double> own = {};

    /// Takes "owned", "rented" or "h200=2.10".
    Outcome<void> add(std::string_view text);
    /// Each as `add` takes it; none if nothing was said.
    std::vector<std::string> texts() const;
    bool operator==(const Prices&) const = default;
};

/// Price and provisioned power for each kind of accelerator.
class HardwareTable {
public:
    /// Lays the constants of a YAML file over those already here. A file with a fault changes nothing.
    Result<void> overlay(std::string_view yamlText, const std::string& path);

    /// Makes these the price of each entry. Hardware that has no rent has no price where it is rented.
    void choose(const Prices& prices);
    const HardwareEntry* find(std::string_view name) const;
    const std::vector<HardwareEntry>& entries() const { return m_entries; }

private:
    std::vector<HardwareEntry> m_entries;
};

} // namespace sweepscope
