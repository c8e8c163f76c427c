#pragma once

#include "core/results/field.h"

namespace sweepscope {

/// "FIELD=VALUE" split and its field looked up.
Outcome<std::pair<Field, std::string>> parseFieldAndValue(std::string_view text);

/// A value that the user supplies for what files do not record.
class Assignment {
public:
    static Outcome<Assignment> parse(std::string_view text);

    Field field() const { return m_field; }

    /// Fills a gap or overrides an inference. Returns false if the point records another value, which it keeps.
    bool applyTo(Point& point) const;

private:
    Assignment(Field field, std::string text) : m_field(field), m_text(std::move(text)) {}

    Field m_field;
    std::string m_text;
};

} // namespace sweepscope
