#if SWEEPSCOPE_CATCH_MAJOR >= 3
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include "app/command.h"
#include "app/gui_application.h"

#include <QTemporaryDir>

#include <iostream>

// NOLINTNEXTLINE(bugprone-exception-escape): an exception here should end the run loudly.
int main(int argc, char** argv)
{
    // A plan's "sweepscope" is the program that runs it, and some tests need a run that they can kill.
    if (const std::vector<std::string> words(argv + 1, argv + argc);
        !words.empty() && (words[0] == "simulate" || words[0] == "run")) {
        return static_cast<int>(sweepscope::runCommandLine(words, {std::cout, std::cerr}));
    }
    // Neither the user's settings, tokens nor desktop may reach a test.
    const QTemporaryDir config;
    qputenv("XDG_CONFIG_HOME", config.path().toUtf8());
    qputenv("XDG_CACHE_HOME", config.path().toUtf8());
    for (const char* name :
         {"DBUS_SESSION_BUS_ADDRESS", "GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN",
          "GH_HOST", "GITHUB_API_URL", "GITHUB_SERVER_URL", "SWEEPSCOPE_GITHUB_API"}) {
        qunsetenv(name);
    }
    const auto application = sweepscope::startGui(true);
    return Catch::Session().run(argc, argv);
}
