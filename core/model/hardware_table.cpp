#include "core/model/hardware_table.h"

#include "core/support/numbers.h"
#include "core/support/text.h"
#include "core/support/yaml/parser.h"

#include <algorithm>
#include <span>

namespace sweepscope {
namespace {

std::string citationOf(const yaml::Node& root, const std::string& path)
{
    std::string citation = root["source"].isScalar() ? root["source"].text : std::string(fileNameOf(path));
    return root["date"].isScalar() ? citation + ", " + root["date"].text : citation;
}

Result<void> readConstants(const yaml::Entry& written, const std::string& citation, const std::string& path,
                           HardwareEntry& entry)
{
    if (!written.value->isMap()) {
        return failure(Problem{path, written.keyPosition.line,
                               "'" + written.key + "' needs usd_per_gpu_hour, kw_per_gpu or both"});
    }
    for (const yaml::Entry& constant : written.value->entries) {
        const int line = constant.keyPosition.line;
        static const std::map<std::string, std::optional<Cited> HardwareEntry::*> keys{
            {"usd_per_gpu_hour", &HardwareEntry::ownership},
            {"rented_usd_per_gpu_hour", &HardwareEntry::rent},
            {"kw_per_gpu", &HardwareEntry::kwPerGpu}};
        if (!keys.contains(constant.key)) {
            return failure(Problem{path, line,
                                   "unknown key '" + constant.key +
                                       "'; use usd_per_gpu_hour, rented_usd_per_gpu_hour or kw_per_gpu"});
        }
        const auto value = parseNumber(constant.value->text);
        if (!value || *value <= 0) {
            return failure(
                Problem{path, line, constant.key + " must be a number above 0, not '" + constant.value->text + "'"});
        }
        entry.*keys.at(constant.key) = Cited{*value, citation};
    }
    entry.usdPerGpuHour = entry.ownership;
    return {};
}

HardwareEntry& entryNamed(const std::string& name, std::vector<HardwareEntry>& entries)
{
    const auto known = std::ranges::find(entries, name, &HardwareEntry::name);
    return known != entries.end() ? *known : entries.emplace_back(HardwareEntry{name, {}, {}});
}

} // namespace

Result<void> HardwareTable::overlay(std::string_view yamlText, const std::string& path)
{
    const auto parsed = yaml::parse(yamlText, path);
    if (!parsed) {
        return failure(parsed.error());
    }
    const yaml::Node& root = **parsed;
    if (!root["hardware"].isMap()) {
        return failure(Problem{path, root.position.line, "expected a 'hardware:' mapping from names to constants"});
    }
    std::vector<HardwareEntry> entries = m_entries;
    for (const yaml::Entry& written : root["hardware"].entries) {
        HardwareEntry& entry = entryNamed(lowercase(written.key), entries);
        if (auto read = readConstants(written, citationOf(root, path), path, entry); !read) {
            return read;
        }
    }
    m_entries = std::move(entries);
    return {};
}

Outcome<void> Prices::add(std::string_view text)
{
    const auto halves = split(text, "=");
    const double price = halves.size() == 2 ? parseNumber(trimmed(replaced(halves.back(), "$", ""))).value_or(0) : 0;
    if (text == "owned" || text == "rented") {
        isRented = text == "rented";
    } else if (price > 0) {
        own[lowercase(trimmed(halves.front()))] = price;
    } else {
        return failure("expected owned, rented, or dollars a GPU-hour as in h200=2.10; found '" + std::string(text) +
                       "'");
    }
    return {};
}

std::vector<std::string> Prices::texts() const
{
    std::vector<std::string> all(isRented ? 1 : 0, "rented");
    for (const auto& [name, price] : own) {
        all.push_back(name + "=" + exact(price));
    }
    return all;
}

void HardwareTable::choose(const Prices& prices)
{
    for (HardwareEntry& entry : prices.isRented ? m_entries : std::span<HardwareEntry>()) {
        entry.usdPerGpuHour =
            entry.rent ? std::optional(Cited{entry.rent->value, "rented: " + entry.rent->citation}) : std::nullopt;
    }
    for (const auto& [name, price] : prices.own) {
        entryNamed(name, m_entries).usdPerGpuHour = Cited{price, name + " at $" + exact(price) + ", set by the user"};
    }
}

const HardwareEntry* HardwareTable::find(std::string_view name) const
{
    const auto found = std::ranges::find(m_entries, name, &HardwareEntry::name);
    return found == m_entries.end() ? nullptr : &*found;
}

} // namespace sweepscope
