#include "core/remote/services.h"
#include "tests/support/catch.h"
#include "tests/support/remote_fixtures.h"

namespace sweepscope::test {

using namespace remote;

TEST_CASE("each way to write an address comes to one", "[core]")
{
    const auto described = [](const char* text) {
        return parseAddress(text).map(remote::describe).value_or("refused");
    };
    for (const char* text :
         {"https://github.com/acme/bench/pull/7", " https://www.github.com/acme/bench/pull/7/files#r1 ",
          "github.com/acme/bench/pull/7?w=1", "acme/bench#7", "https://me:secret@github.com/acme/bench/pull/7/"}) {
        CHECK(described(text) == "https://github.com/acme/bench/pull/7");
    }
    CHECK(described("https://git.example:8443/a/b.c/actions/runs/24938271650/job/9?pr=7") ==
          "https://git.example:8443/a/b.c/actions/runs/24938271650");
    CHECK(described("https://rows.example/api/v1/benchmarks/history?isl=1&model=A%20B&osl=2") ==
          "https://rows.example/api/v1/benchmarks/history?model=A%20B&isl=1&osl=2");
    for (const char* text : {"", "https://github.com/acme/bench", "https://github.com/../../pull/7",
                             "file:///a/b/pull/7", "https://github.com/acme/bench/pull/7x"}) {
        CHECK(described(text) == "refused");
    }
}

TEST_CASE("a host that only a URL names gets no token from the environment", "[core]")
{
    const TempFolder empty;
    const ScopedVariable noGh("PATH", empty.path());
    const ScopedVariable token("GH_TOKEN", "mine");
    const auto at = [](const std::string& origin) { return GithubAddress{origin, "acme/bench"}; };
    const Services services;
    CHECK(services.githubApiFor(at("https://github.com")) == "https://api.github.com");
    CHECK(services.githubApiFor(at("https://acme.ghe.com")) == "https://api.acme.ghe.com");
    CHECK(services.githubApiFor(at("https://git.example")) == "https://git.example/api/v3");
    CHECK(services.tokenFor(at("https://github.com")) == "mine");
    CHECK(services.tokenFor(at("https://git.example")).empty());
    CHECK(services.tokenFor(at("https://github.com.example")).empty());

    const ScopedVariable host("GH_HOST", "git.example");
    CHECK(services.tokenFor(at("https://git.example")) == "mine");
    CHECK(services.tokenFor(at("http://git.example")).empty());
    const ScopedVariable enterprise("GH_ENTERPRISE_TOKEN", "ours");
    CHECK(services.tokenFor(at("https://git.example")) == "ours");
    CHECK(services.tokenFor(at("https://github.com")) == "mine");

    const ScopedVariable server("GITHUB_SERVER_URL", "https://ci.example");
    const ScopedVariable api("GITHUB_API_URL", "https://api.ci.example/");
    CHECK(services.githubApiFor(at("https://ci.example")) == "https://api.ci.example");
    CHECK(services.githubApiFor(at("https://github.com")) == "https://api.github.com");
}

} // namespace sweepscope::test
