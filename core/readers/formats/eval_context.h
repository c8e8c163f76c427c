#pragma once

#include "core/model/eval.h"
#include "core/readers/console/headings.h"
#include "core/support/lines.h"

namespace sweepscope {

/// From "pretrained=acme/wren,dtype=auto", or the same as Python prints a dictionary. Empty if it names none.
std::string modelInArguments(std::string_view arguments);
/// 3.0 and 3 are one; empty for "N/A".
std::string plainCondition(std::string_view text);

/// What a pasted text says above each score in it.
class EvalContext {
public:
    explicit EvalContext(std::string_view text) : m_lines(text) {}

    /// An eval without a score: its model, sample limit, and side as its caption. Its variant stands for its other
    /// headings. To be called for the places in their order.
    Eval evalAt(Place place);

private:
    void take(std::string_view line, Eval& eval);

    LineReader m_lines;
    console::Headings m_headings;
    /// One command may stand over several tables.
    std::string m_model;
    /// The last few words that are no heading, such as a model's name.
    std::string m_remark;
};

} // namespace sweepscope
