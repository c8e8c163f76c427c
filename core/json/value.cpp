#include "core/json/value.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace sweepscope::json {

const Value& Value::operator[](std::string_view name) const
{
    static const Value null;
    const auto found =
        std::find_if(children.rbegin(), children.rend(), [name](const Value& child) { return child.key == name; });
    return found == children.rend() ? null : *found;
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
