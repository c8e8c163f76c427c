#include "core/support/digest.h"
#include "core/support/numbers.h"
#include "core/support/text.h"
#include "tests/support/catch.h"

namespace sweepscope::test {

TEST_CASE("numbers are rounded for people and exact for programs", "[core]")
{
    CHECK(readable(1234567.8) == "1,234,568");
    CHECK(readable(-123.4) == "-123");
    CHECK(readable(12.345) == "12.3");
    CHECK(readable(0.012345) == "0.0123");
    CHECK(readable(8) == "8");
    CHECK(parseNumber(exact(0.1 + 0.2)) == 0.1 + 0.2);
}

TEST_CASE("a message can go on a sentence, and keeps its initialism", "[core]")
{
    CHECK(uncapitalised("Connection refused") == "connection refused");
    CHECK(uncapitalised("SSL handshake failed") == "SSL handshake failed");
}

TEST_CASE("only a whole finite number parses", "[core]")
{
    CHECK(parseNumber(" 1e3 ") == 1000);
    for (const char* text : {"", "1,5", "12ms", "inf", "nan", "1e999"}) {
        CHECK_FALSE(parseNumber(text));
    }
    CHECK_FALSE(asCount(2.5));
    CHECK_FALSE(asCount(1e30));
}

TEST_CASE("the median of an even count lies between the middle two", "[core]")
{
    CHECK(median({9, 1, 2}) == 2);
    CHECK(median({9, 1, 2, 4}) == 3);
}

TEST_CASE("digits sort by value", "[core]")
{
    CHECK(naturalLess("tp4", "tp16"));
    CHECK_FALSE(naturalLess("tp16", "tp4"));
    CHECK(naturalLess("a01", "a1") != naturalLess("a1", "a01"));
    CHECK_FALSE(naturalLess("same", "same"));
}

TEST_CASE("a digest is the first twelve digits of FNV-1a, as stored ids rely on", "[core]")
{
    CHECK(Digest::of("finch") == "9f47f9bad867");
    Digest digest;
    digest.add("finch");
    digest.add(0.1);
    CHECK(digest.hex() == "a490bb1ecb83");
}

TEST_CASE("names drop the words that all share, but never their last", "[core]")
{
    std::vector<std::string> names{"H200 vllm FP8 4 GPUs", "H200 sglang FP8 8 GPUs"};
    CHECK(takeSharedWords(names) == "H200 FP8");
    CHECK(join(names, "|") == "vllm 4 GPUs|sglang 8 GPUs");
    names = {"H200 vllm", "H200 vllm · tuned"};
    CHECK(takeSharedWords(names) == "H200");
    CHECK(join(names, "|") == "vllm|vllm · tuned");
}

TEST_CASE("control characters cannot reach a terminal", "[core]")
{
    CHECK(printable("a\x1b[2Jb\nc\xc2\x9b é") == "a\\x1b[2Jb c\\x9b é");
    CHECK(shortened("aé", 2) == "a…");
}

} // namespace sweepscope::test
