#include "core/render/text/table.h"
#include "tests/support/catch.h"

namespace sweepscope::test {

TEST_CASE("missing is never zero in a table", "[core]")
{
    const Table table{{"name", "value"},
                      {{Cell::of("é"), Cell::of(1234.5678)}, {Cell::of("none"), Cell::of(std::nullopt)}}};
    CHECK(asText(table) == "name  value\né     1,235\nnone      -\n");
    CHECK(asCsv(table) == "name,value\né,1234.5678\nnone,\n");
    CHECK(asMarkdown(table) == "| name | value |\n| --- | ---: |\n| é | 1,235 |\n| none | - |\n");
}

TEST_CASE("no label becomes a link, a reference or an emoji on GitHub", "[core]")
{
    CHECK(markdownText("WWW.example.org") == "WWW&#8203;.example.org");
    CHECK(markdownText("gh-12 gh-pages") == "gh&#8203;-12 gh-pages");
    CHECK(markdownText("a:smile: :+1:") == "a:smile&#8203;: :+1&#8203;:");
    CHECK(markdownText("vllm:v0.9 ratio: 2") == "vllm:v0.9 ratio: 2");
}

TEST_CASE("text from files stays text in CSV and Markdown", "[core]")
{
    CHECK(asCsv({{"h"}, {{Cell::of("=SUM(A1)")}, {Cell::of("a,\"b\"")}, {Cell::of(-1.0)}}}) ==
          "h\n'=SUM(A1)\n\"a,\"\"b\"\"\"\n-1\n");
    CHECK(markdownText("<img> [x](y) a|b _it_ total_tput\n# h") == R"(&lt;img\> \[x\](y) a\|b \_it\_ total_tput \# h)");
}

} // namespace sweepscope::test
