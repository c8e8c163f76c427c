#include "core/json/value.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <cmath>

namespace sweepscope::json {

const Value& Value::operator[](std::string_view name) const
{
    static const Value null;
    for (std::size_t i = children.size(); i-- > 0;) {
        // Most keys differ in their length or their last byte.
        if (const std::string_view key = children[i].key;
            key.size() == name.size() && (key.empty() || key.back() == name.back()) && key == name) {
            return children[i];
        }
    }
    return null;
}

const Value& Value::at(std::string_view dottedPath) const
{
    const auto dot = dottedPath.find('.');
    const Value& first = (*this)[dottedPath.substr(0, dot)];
    return dot == std::string_view::npos ? first : first.at(dottedPath.substr(dot + 1));
}

std::optional<double> Value::number() const
{
    if (kind == Kind::Number && std::isfinite(rawNumber)) {
        return rawNumber;
    }
    return kind == Kind::String ? parseNumber(text) : std::nullopt;
}

std::optional<int> Value::count() const
{
    return asCount(number());
}

std::optional<bool> Value::boolean() const
{
    return parseBool(text);
}

} // namespace sweepscope::json
