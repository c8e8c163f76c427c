#pragma once

#include "core/recipes/documents.h"
#include "core/recipes/scripts/launches.h"

namespace sweepscope {

/// InferenceX's library of shell functions, which is known rather than followed.
inline constexpr std::string_view libraryName = "benchmark_lib.sh";

/// The shell scripts of one tree, each parsed once and then followed on paper as often as needed.
class Scripts {
public:
    using Variables = std::map<std::string, shell::Text>;

    /// What a script is started with.
    struct Start {
        Variables environment;
        /// The variables that a launcher or a library may set, though a script has a default for them. May be null.
        const std::set<std::string>* inherited = nullptr;
        /// Config files, by name.
        Variables files = {};
        bool followsLibrary = false;
        bool hasNoArguments = false;
    };

    explicit Scripts(Documents& documents) : m_documents(documents) {}

    /// Each fails with a clause that says why it cannot be followed.
    Outcome<Launches> follow(const TextFilePtr& file, const Start& start);
    /// For a command within YAML, whose words come from `textOf`.
    Outcome<Launches> follow(const shell::Words& command, const Start& start);

    shell::Text textOf(const TextFilePtr& file, const yaml::Node& scalar);
    shell::Text textOf(const Location& value);

    /// The plain defaults, as in ${NAME:-300}, that the script and InferenceX's library give their variables.
    std::map<std::string, std::string> defaultsOf(const TextFilePtr& file);

    /// The file that a script in `from` means by a path, of which only the end may be known. Null if none is clear.
    TextFilePtr find(std::string_view path, std::string_view from) const;

private:
    struct Parsed {
        Result<shell::Statement> syntax;
        /// The variables that it assigns or gives a default.
        std::set<std::string> own;
        /// Over all the times that it was started.
        std::size_t steps = 0;
        std::optional<std::map<std::string, std::string>> defaults = {};
    };

    Parsed& parsed(const TextFilePtr& file);
    Outcome<Launches> follow(Parsed& script, const Start& start);

    Documents& m_documents;
    shell::Sources m_sources;
    std::map<const TextFile*, Parsed> m_parsed;
    /// The paths of the tree's scripts, by their file names.
    mutable std::optional<std::multimap<std::string_view, const std::string*>> m_byName;
};

/// Variables that come from outside any file.
Scripts::Variables variablesOf(const std::map<std::string, std::string>& environment);

} // namespace sweepscope
