#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace sweepscope {

/// Takes out of free text what should not leave the machine. Each distinct value gets a number of its own, as in
/// "[host-2]", so that things that differed still do.
class Redactor {
public:
    enum class Kind : std::uint8_t { Token, Ssh, Home, Host, Address };

    /// `where` names the text in the report.
    std::string clean(std::string_view text, std::string_view where);
    /// Has `value` taken out wherever it appears, whatever it looks like.
    void addSecret(std::string_view value);

    /// Such as "2 home paths (in reason, model)", for each kind that was found. It never holds the values.
    std::vector<std::string> report() const;

private:
    struct Found {
        std::map<std::string, std::size_t> numbers;
        std::vector<std::string> places;
    };

    std::string placeholder(Kind kind, const std::string& value, std::string_view where);

    std::map<Kind, Found> m_found;
    std::vector<std::string> m_secrets;
    /// Most texts come many times.
    std::map<std::string, std::string, std::less<>> m_cleaned;
};

} // namespace sweepscope
