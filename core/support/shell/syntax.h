#pragma once

#include "core/support/problem.h"
#include "core/support/shell/sources.h"

namespace sweepscope::shell {

struct Statement;
struct Part;
/// A word as written, before expansion.
using Phrase = std::vector<Part>;

struct Part {
    enum class Kind : std::uint8_t { Literal, Parameter, Output, Arithmetic, Opaque };

    Kind kind = Kind::Literal;
    bool quoted = false;
    std::size_t offset = 0;
    Text literal;
    /// ${name[subscript] operation operand}. The operation of ${#name} is "length".
    std::string name;
    std::string subscript;
    std::string operation;
    /// Also the expression of $(( )).
    Phrase operand;
    /// The commands of $( ).
    std::shared_ptr<const Statement> body;
};

struct Assignment {
    enum class Form : std::uint8_t { Scalar, Array, Element };

    std::string name;
    Form form = Form::Scalar;
    bool appends = false;
    std::size_t offset = 0;
    std::vector<Phrase> values;
};

struct Redirect {
    std::string operation;
    Phrase target;
    /// Shared with the parser, which meets a here-document's text only at the end of the line.
    std::shared_ptr<Phrase> document;
};

struct Statement {
    enum class Kind : std::uint8_t {
        /// Assignments and words.
        Simple,
        /// Children, one after another.
        Sequence,
        /// Children joined by && and ||.
        Chain,
        Pipeline,
        Subshell,
        /// Children: condition, body, condition, body, ..., and the else body if their number is odd.
        If,
        /// Children: condition and body. The name is the loop variable, and the words are "in" and its values.
        Loop,
        /// for (( word )), with the same children.
        CountedLoop,
        /// The word is the subject. Each child has its patterns as words.
        Case,
        /// [[ words ]]
        Test,
        /// (( word ))
        Arithmetic,
        /// The only child is the body.
        Function,
    };

    Kind kind = Kind::Sequence;
    std::size_t offset = 0;
    bool negated = false;
    /// In a chain: it follows || rather than &&.
    bool isFallback = false;
    std::string name;
    std::vector<Assignment> assignments;
    std::vector<Phrase> words;
    std::vector<Redirect> redirects;
    std::vector<Statement> children;
};

/// Reads the subset of Bash that launch scripts use.
Result<Statement> parse(const Text& script, const Sources& sources);

/// All that its words and here-documents spell out, those of the commands within them included.
std::string literalsOf(const Statement& statement);

} // namespace sweepscope::shell
