#pragma once

#include "core/lint/linter.h"

namespace sweepscope {

/// The settings of one block, with its recipes side by side.
struct Matrix {
    struct Column {
        /// "1-64"
        std::string concurrencies;
        /// The recipe; for a script, whose points share a column while they measure alike, the arm.
        std::string name;
        RecipeList recipes;
    };

    struct Cell {
        enum class State : std::uint8_t { Written, Default, NotRecorded, Unresolved };

        State state = State::NotRecorded;
        std::string value;
        /// The gravest finding that singles it out.
        std::optional<Severity> odd;
        std::optional<Location> at;

        /// The value, with its state in words.
        std::string text() const;
    };

    struct Row {
        std::string label;
        std::vector<Cell> cells;
        bool differs = false;
    };

    /// By rising concurrency.
    std::vector<Column> columns;
    /// The settings that any recipe records; those with odd cells come first.
    std::vector<Row> measured;
    /// All else that any writes; those that differ come first.
    std::vector<Row> tuning;
    /// Arms whose recipes are missing or not checked.
    std::size_t absentArms = 0;
};

/// `tree` holds the block, and `report` its findings.
Matrix matrixOf(const Block& block, const LintedTree& tree, const LintReport& report);

} // namespace sweepscope
