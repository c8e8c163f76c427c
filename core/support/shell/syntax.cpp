#include "core/support/shell/syntax.h"

#include "core/support/lists.h"
#include "core/support/shell/scanner.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::shell {
namespace {

constexpr std::size_t largestScript = std::size_t{1} << 20U;

/// The text of a word that is written without quotes or expansions; else empty.
std::string_view plainText(const Phrase& word)
{
    return word.size() == 1 && !word.front().quoted ? word.front().literal.str() : std::string_view();
}

class Parser {
public:
    explicit Parser(const Text& text) : m_in(text, [this] { return readSequence(); }) {}

    Statement readScript()
    {
        Statement script = readSequence();
        if (!m_in.atEnd()) {
            m_in.refuse(fmt::format("'{}' closes nothing", m_in.atWord() ? m_in.peekWord() : m_in.rest().substr(0, 1)));
        }
        return script;
    }

private:
    Statement begin(Statement::Kind kind) const
    {
        Statement statement;
        statement.kind = kind;
        statement.offset = m_in.offset();
        return statement;
    }

    void expect(std::string_view closer)
    {
        m_in.skipLines();
        if (!m_in.take(closer)) {
            m_in.refuse(fmt::format("'{}' is missing", closer));
        }
    }

    bool atCloser()
    {
        m_in.skipLines();
        return m_in.atEnd() || m_in.rest().starts_with(')') || m_in.rest().starts_with(';') ||
               isOneOf(m_in.peekWord(), {"then", "elif", "else", "fi", "do", "done", "esac", "}"});
    }

    Statement readSequence()
    {
        m_in.enter();
        Statement sequence = begin(Statement::Kind::Sequence);
        while (!atCloser()) {
            sequence.children.push_back(readChain());
            if (!m_in.rest().starts_with(";;") && !m_in.rest().starts_with(";&") && !m_in.take(";")) {
                m_in.take("&");
            }
        }
        m_in.leave();
        return sequence;
    }

    Statement readChain()
    {
        Statement chain = begin(Statement::Kind::Chain);
        chain.children.push_back(readPipeline());
        for (bool isFallback = false; (isFallback = m_in.take("||")) || m_in.take("&&");) {
            m_in.skipLines();
            chain.children.emplace_back(readPipeline()).isFallback = isFallback;
        }
        return chain.children.size() == 1 ? std::move(chain.children.front()) : std::move(chain);
    }

    Statement readPipeline()
    {
        const bool negated = m_in.takeWord("!");
        m_in.takeWord("time");
        Statement pipeline = begin(Statement::Kind::Pipeline);
        pipeline.children.push_back(readCommand());
        while (!m_in.rest().starts_with("||") && (m_in.take("|&") || m_in.take("|"))) {
            m_in.skipLines();
            pipeline.children.push_back(readCommand());
        }
        Statement& result = pipeline.children.size() == 1 ? pipeline.children.front() : pipeline;
        result.negated = negated;
        return std::move(result);
    }

    Statement readCommand()
    {
        m_in.enter();
        Statement command = readBareCommand();
        while (readRedirect(command)) {
        }
        m_in.leave();
        return command;
    }

    Statement readBareCommand()
    {
        if (m_in.takeWord("if")) {
            return readIf();
        }
        if (m_in.takeWord("case")) {
            return readCase();
        }
        if (isOneOf(m_in.peekWord(), {"for", "while", "until"})) {
            return readLoop();
        }
        if (m_in.takeWord("[[")) {
            return readTest();
        }
        if (m_in.take("((")) {
            Statement arithmetic = begin(Statement::Kind::Arithmetic);
            arithmetic.words.push_back(m_in.readArithmetic());
            return arithmetic;
        }
        if (const bool isSubshell = m_in.take("("); isSubshell || m_in.takeWord("{")) {
            Statement group = readSequence();
            group.kind = isSubshell ? Statement::Kind::Subshell : Statement::Kind::Sequence;
            expect(isSubshell ? ")" : "}");
            return group;
        }
        return m_in.takeWord("function") || atFunction() ? readFunction() : readSimple();
    }

    bool atFunction()
    {
        const std::string_view name = m_in.peekWord();
        const std::string_view after = m_in.rest().substr(name.size());
        return !name.empty() && name.find_first_of("=$\"'") == std::string_view::npos &&
               (after.starts_with("()") || after.starts_with(" ()"));
    }

    Statement readFunction()
    {
        Statement function = begin(Statement::Kind::Function);
        function.name = plainText(m_in.readWord());
        m_in.take("()");
        m_in.skipLines();
        function.children.push_back(readCommand());
        return function;
    }

    Statement readIf()
    {
        Statement choice = begin(Statement::Kind::If);
        for (bool more = true; more; more = m_in.takeWord("elif")) {
            choice.children.push_back(readSequence());
            expect("then");
            choice.children.push_back(readSequence());
        }
        if (m_in.takeWord("else")) {
            choice.children.push_back(readSequence());
        }
        expect("fi");
        return choice;
    }

    Statement readLoop()
    {
        Statement loop = begin(Statement::Kind::Loop);
        bool isUntil = false;
        if (!m_in.takeWord("for")) {
            isUntil = plainText(m_in.readWord()) == "until";
        } else if (m_in.take("((")) {
            loop.kind = Statement::Kind::CountedLoop;
            loop.words.push_back(m_in.readArithmetic());
            m_in.take(";");
        } else {
            loop.name = plainText(m_in.readWord());
            while (m_in.atWord() && m_in.peekWord() != "do") {
                loop.words.push_back(m_in.readWord());
            }
            m_in.take(";");
        }
        loop.children.push_back(readSequence());
        loop.children.front().negated = isUntil;
        expect("do");
        loop.children.push_back(readSequence());
        expect("done");
        return loop;
    }

    Statement readCase()
    {
        Statement choice = begin(Statement::Kind::Case);
        choice.words.push_back(m_in.readWord());
        expect("in");
        for (m_in.skipLines(); !m_in.takeWord("esac"); m_in.skipLines()) {
            m_in.take("(");
            std::vector<Phrase> patterns{m_in.readWord()};
            while (m_in.take("|")) {
                patterns.push_back(m_in.readWord());
            }
            expect(")");
            choice.children.emplace_back(readSequence()).words = std::move(patterns);
            if (m_in.take(";;&") || m_in.take(";&")) {
                m_in.refuse("a case that falls through is not followed");
            }
            m_in.take(";;");
        }
        return choice;
    }

    Statement readTest()
    {
        Statement test = begin(Statement::Kind::Test);
        for (m_in.skipLines(); !m_in.takeWord("]]"); m_in.skipLines()) {
            if (m_in.atEnd()) {
                throw SyntaxError("[[ is never closed", test.offset);
            }
            if (!test.words.empty() && plainText(test.words.back()) == "=~") {
                test.words.push_back(m_in.readRegularExpression());
            } else if (m_in.atWord()) {
                test.words.push_back(m_in.readWord());
            } else {
                const std::size_t length = m_in.rest().starts_with("&&") || m_in.rest().starts_with("||") ? 2 : 1;
                test.words.emplace_back().emplace_back().literal = Text(m_in.rest().substr(0, length), m_in.offset());
                m_in.advance(length);
            }
        }
        return test;
    }

    Statement readSimple()
    {
        Statement command = begin(Statement::Kind::Simple);
        for (bool more = true; more;) {
            const bool mayAssign =
                command.words.empty() ||
                isOneOf(plainText(command.words.front()), {"export", "local", "declare", "readonly", "typeset"});
            more = readRedirect(command) || (mayAssign && readAssignment(command));
            if (!more && m_in.atWord()) {
                command.words.push_back(m_in.readWord());
                more = true;
            }
        }
        if (command.words.empty() && command.assignments.empty() && command.redirects.empty()) {
            m_in.refuse("a command is missing");
        }
        return command;
    }

    bool readAssignment(Statement& command)
    {
        const std::string_view word = m_in.peekWord();
        const auto nameLength =
            static_cast<std::size_t>(std::ranges::find_if_not(word, isNameCharacter) - word.begin());
        const std::size_t equals = word.find('=');
        if (nameLength == 0 || equals == std::string_view::npos || isDigit(word.front())) {
            return false;
        }
        const std::string_view between = word.substr(nameLength, equals - nameLength);
        if (!between.empty() && between != "+" && !between.starts_with('[')) {
            return false;
        }
        Assignment assignment{std::string(word.substr(0, nameLength)),
                              between.starts_with('[') ? Assignment::Form::Element : Assignment::Form::Scalar,
                              between == "+",
                              m_in.offset(),
                              {}};
        m_in.advance(equals + 1);
        if (equals + 1 < word.size()) {
            assignment.values.push_back(m_in.readAttachedWord());
        } else if (m_in.rest().starts_with('(')) {
            assignment.form = Assignment::Form::Array;
            m_in.advance(1);
            for (m_in.skipLines(); !m_in.take(")"); m_in.skipLines()) {
                assignment.values.push_back(m_in.readWord());
            }
        }
        command.assignments.push_back(std::move(assignment));
        return true;
    }

    bool readRedirect(Statement& command)
    {
        m_in.skipBlanks();
        const std::string_view rest = m_in.rest();
        const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
        for (const std::string_view operation :
             {"<<<", "<<-", "<<", "&>>", "&>", ">>", ">&", "<&", "<>", ">|", ">", "<"}) {
            if (!rest.substr(digits).starts_with(operation) ||
                rest.substr(digits + operation.size()).starts_with('(')) {
                continue;
            }
            m_in.advance(digits + operation.size());
            Redirect redirect{std::string(rest.substr(0, digits + operation.size())), m_in.readWord(), nullptr};
            if (operation == "<<" || operation == "<<-") {
                redirect.document = m_in.expectDocument(redirect.target);
            }
            command.redirects.push_back(std::move(redirect));
            return true;
        }
        return false;
    }

    Scanner m_in;
};

} // namespace

Result<Statement> parse(const Text& script, const Sources& sources)
{
    const auto refuse = [&sources](std::size_t offset, std::string cause) {
        const Sources::Place place = sources.placeOf(offset);
        return failure(Problem{place.file->path(), place.position.line, std::move(cause)});
    };
    if (script.str().size() > largestScript) {
        return refuse(script.offsetOf(0), "a script may be at most 1 MB");
    }
    try {
        return Parser(script).readScript();
    } catch (const SyntaxError& error) {
        // It comes with text that was copied from a web page, and joins words without showing.
        if (const std::size_t space = script.str().find("\u00A0"); space != std::string::npos) {
            return refuse(error.offset(), fmt::format("{} (line {} has a no-break space)", error.what(),
                                                      sources.placeOf(script.offsetOf(space)).position.line));
        }
        return refuse(error.offset(), error.what());
    }
}

std::string literalsOf(const Statement& statement)
{
    std::string text;
    const auto add = [&text](const Phrase& phrase) {
        for (const Part& part : phrase) {
            text += part.body ? literalsOf(*part.body) : part.literal.str();
        }
        text += ' ';
    };
    std::ranges::for_each(statement.words, add);
    for (const Redirect& redirect : statement.redirects) {
        add(redirect.document ? *redirect.document : redirect.target);
    }
    for (const Statement& child : statement.children) {
        text += literalsOf(child);
    }
    return text;
}

} // namespace sweepscope::shell
