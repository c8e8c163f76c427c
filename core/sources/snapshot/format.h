#pragma once

#include "core/support/json/value.h"
#include "core/support/json/writer.h"

#include <algorithm>
#include <array>
#include <functional>

// What the writing and the reading of a snapshot share. Every name in this folder is part of the stored format.
namespace sweepscope::snapshot {

inline constexpr std::string_view formatName = "sweepscope-snapshot";
/// The newest. Any new key needs a new number, as an older program would open the file without it.
inline constexpr int schema = 5;

/// Of a value's content, whatever its layout, line ends and order of keys, less its own member `seal`.
std::string sha256Of(const json::Value& value, std::string_view seal);
/// The same, cut short: enough to tell which point was edited.
std::string checkOf(const json::Value& point);

/// The stored names of an enumeration, in its order.
template <class Enum, std::size_t Size>
struct Names {
    std::array<std::string_view, Size> all;

    std::string_view operator()(Enum value) const { return all.at(static_cast<std::size_t>(value)); }
    std::optional<Enum> named(std::string_view name) const
    {
        const auto found = std::ranges::find(all, name);
        return found == all.end() ? std::nullopt : std::optional(static_cast<Enum>(found - all.begin()));
    }
};

/// Writes JSON, passing all free text through a filter and leaving out what is empty or false.
class Output {
public:
    using Filter = std::function<std::string(std::string_view text, std::string_view key)>;
    explicit Output(Filter filter) : m_filter(std::move(filter)) {}

    json::Writer& raw() { return m_writer; }
    void text(std::string_view key, std::string_view value);
    void texts(std::string_view key, const std::vector<std::string>& values);
    void flag(std::string_view key, bool value);

private:
    Filter m_filter;
    json::Writer m_writer;
};

std::vector<std::string> textsOf(const json::Value& array);

} // namespace sweepscope::snapshot
