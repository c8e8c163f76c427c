#pragma once

#include "core/json/value.h"

#include <tl/expected.hpp>

#include <memory>
#include <string>

namespace sweepscope::json {

struct SyntaxError {
    /// Line breaks between the start of the record and the fault.
    int linesIn = 0;
    std::string message;
};

/// Parses one object at a time, accepting the bare NaN and Infinity that Python writes.
class Parser {
public:
    Parser();
    ~Parser();
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;

    tl::expected<Value, SyntaxError> parse(std::string_view object);

private:
    struct Buffers;
    std::unique_ptr<Buffers> m_buffers;
};

} // namespace sweepscope::json
