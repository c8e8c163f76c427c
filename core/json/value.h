#pragma once

#include "core/base/numbers.h"

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace sweepscope::json {

/// A parsed JSON value. Its text belongs to the Parser that made it and lasts until that parses again.
struct Value {
    enum class Kind : std::uint8_t { Null, Bool, Number, String, Array, Object };

    Kind kind = Kind::Null;
    /// The name under which an object holds this value.
    std::string_view key;
    /// A string's contents, or any other scalar as it is written.
    std::string_view text;
    /// May be infinite or NaN, which Python writes bare.
    double rawNumber = 0;
    /// An object's members, or those elements of an array that are neither numbers nor null.
    std::vector<Value> children;
    /// An array's numbers, with NaN for null. Apart from the rest, as per-request arrays hold many millions.
    std::vector<double> numbers;

    /// The member of that name, or null. The last of two equal names wins, as in Python.
    const Value& operator[](std::string_view name) const;
    /// The value at a path such as "request_metrics.latency", or null.
    const Value& at(std::string_view dottedPath) const;
    bool has(std::string_view name) const { return !(*this)[name].isNull(); }
    /// Whether the member is written at all, even as null.
    bool mentions(std::string_view name) const { return !(*this)[name].key.empty(); }

    bool isNull() const { return kind == Kind::Null; }
    bool isObject() const { return kind == Kind::Object; }
    bool isScalar() const { return kind == Kind::Bool || kind == Kind::Number || kind == Kind::String; }

    /// A finite number, also when it is written as a string.
    std::optional<double> number() const
    {
        if (kind == Kind::Number && std::isfinite(rawNumber)) {
            return rawNumber;
        }
        return kind == Kind::String ? parseNumber(text) : std::nullopt;
    }
    /// A whole number that is not negative.
    std::optional<int> count() const;
    /// A boolean, also when it is written as a string.
    std::optional<bool> boolean() const;
};

} // namespace sweepscope::json
