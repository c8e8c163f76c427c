#pragma once

#include <compare>
#include <string>
#include <string_view>

namespace sweepscope {

/// Text stored once for the life of the process: cheap to copy and to test for equality, from any thread.
class Symbol {
public:
    Symbol() = default;
    explicit Symbol(std::string_view text);

    const std::string& text() const { return m_text ? *m_text : none; }
    bool empty() const { return m_text == nullptr; }

    bool operator==(const Symbol&) const = default;
    std::strong_ordering operator<=>(const Symbol& other) const
    {
        return m_text == other.m_text ? std::strong_ordering::equal : text() <=> other.text();
    }

private:
    static inline const std::string none;

    const std::string* m_text = nullptr;
};

} // namespace sweepscope
