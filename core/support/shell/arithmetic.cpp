#include "core/support/shell/arithmetic.h"

#include "core/support/shell/scanner.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace sweepscope::shell {
namespace {

using Number = std::int64_t;

/// Operands within this bound cannot overflow.
constexpr Number largest = Number{1} << 31;
constexpr std::size_t longestExpression = 400;

struct Operator {
    std::string_view sign;
    int precedence;
    Number (*apply)(Number, Number);
};

constexpr Number truth(bool holds)
{
    return holds ? 1 : 0;
}

constexpr std::array<Operator, 13> operators{{
    {"||", 1, [](Number a, Number b) { return truth(a != 0 || b != 0); }},
    {"&&", 2, [](Number a, Number b) { return truth(a != 0 && b != 0); }},
    {"==", 3, [](Number a, Number b) { return truth(a == b); }},
    {"!=", 3, [](Number a, Number b) { return truth(a != b); }},
    {"<=", 4, [](Number a, Number b) { return truth(a <= b); }},
    {">=", 4, [](Number a, Number b) { return truth(a >= b); }},
    {"<", 4, [](Number a, Number b) { return truth(a < b); }},
    {">", 4, [](Number a, Number b) { return truth(a > b); }},
    {"+", 5, [](Number a, Number b) { return a + b; }},
    {"-", 5, [](Number a, Number b) { return a - b; }},
    {"*", 6, [](Number a, Number b) { return a * b; }},
    {"/", 6, [](Number a, Number b) { return a / b; }},
    {"%", 6, [](Number a, Number b) { return a % b; }},
}};

bool isSmall(Number number)
{
    return number > -largest && number < largest;
}

class Calculator {
public:
    Calculator(std::string_view text, const std::function<Integer(const std::string&)>& variable)
        : m_rest(text), m_variable(variable)
    {
    }

    Integer run()
    {
        const Integer value = choice();
        return trimmed(m_rest).empty() ? value : std::nullopt;
    }

private:
    bool take(std::string_view token)
    {
        m_rest = trimmed(m_rest);
        const bool found = m_rest.starts_with(token);
        m_rest.remove_prefix(found ? token.size() : 0);
        return found;
    }

    Integer choice()
    {
        const Integer condition = binary(1);
        if (!take("?")) {
            return condition;
        }
        const Integer yes = choice();
        const Integer no = take(":") ? choice() : std::nullopt;
        if (!condition) {
            return std::nullopt;
        }
        return *condition != 0 ? yes : no;
    }

    Integer binary(int lowest)
    {
        Integer left = operand();
        while (true) {
            const auto* next = std::ranges::find_if(
                operators, [this](const Operator& each) { return trimmed(m_rest).starts_with(each.sign); });
            if (next == operators.end() || next->precedence < lowest) {
                return left;
            }
            take(next->sign);
            const Integer right = binary(next->precedence + 1);
            const bool divides = next->sign == "/" || next->sign == "%";
            const bool isDefined = left && right && isSmall(*left) && isSmall(*right) && (!divides || *right != 0);
            left = isDefined ? Integer(next->apply(left.value_or(0), right.value_or(1))) : std::nullopt;
        }
    }

    Integer operand()
    {
        if (take("(")) {
            const Integer value = choice();
            return take(")") ? value : std::nullopt;
        }
        if (const bool negates = take("-"); negates || take("!")) {
            const Integer value = operand();
            if (!value || !isSmall(*value)) {
                return std::nullopt;
            }
            return negates ? -*value : truth(*value == 0);
        }
        const std::string token(m_rest.begin(), std::ranges::find_if_not(m_rest, isNameCharacter));
        m_rest.remove_prefix(token.size());
        return token.empty() || isDigit(token.front()) ? parseInteger(token) : m_variable(token);
    }

    std::string_view m_rest;
    const std::function<Integer(const std::string&)>& m_variable;
};

} // namespace

Integer parseInteger(std::string_view text)
{
    const std::string digits(trimmed(text));
    Number value = 0;
    const char* const end = digits.data() + digits.size();
    const auto parsed = std::from_chars(digits.data(), end, value);
    return parsed.ec == std::errc() && parsed.ptr == end ? Integer(value) : std::nullopt;
}

Integer calculate(std::string_view expression, const std::function<Integer(const std::string&)>& variable)
{
    return expression.size() > longestExpression ? std::nullopt : Calculator(expression, variable).run();
}

std::optional<ArithmeticAssignment> assignmentIn(std::string_view expression)
{
    expression = trimmed(expression);
    const bool stepsFirst = expression.starts_with("++") || expression.starts_with("--");
    const std::string_view rest = expression.substr(stepsFirst ? 2 : 0);
    const std::string name(rest.begin(), std::ranges::find_if_not(rest, isNameCharacter));
    const std::string_view operation = stepsFirst ? expression.substr(0, 2) : trimmed(rest.substr(name.size()));
    if (operation == "++" || operation == "--") {
        return ArithmeticAssignment{name, fmt::format("{} {} 1", name, operation.front())};
    }
    const std::size_t equals = operation.find_first_not_of("+-*/%");
    if (equals > 1 || operation[equals] != '=' || operation.starts_with("==")) {
        return std::nullopt;
    }
    return ArithmeticAssignment{name, fmt::format("{}{}({})", equals == 0 ? "" : name, operation.substr(0, equals),
                                                  operation.substr(equals + 1))};
}

} // namespace sweepscope::shell
