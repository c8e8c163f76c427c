#include "core/results/source_record.h"

#include "core/base/text.h"
#include "core/json/parser.h"
#include "core/json/writer.h"

namespace sweepscope {
namespace {

constexpr std::size_t elementsShown = 8;
constexpr std::size_t longestString = 300;

bool mayBeSecret(std::string_view key)
{
    const std::string name = replaced(lowercase(key), "-", "_");
    return name.ends_with("_key") || name.ends_with("apikey") || name.ends_with("_token") || name == "token" ||
           contains(name, "secret") || contains(name, "password") || contains(name, "authorization");
}

void write(const json::Value& value, json::Writer& writer)
{
    using Kind = json::Value::Kind;
    if (value.kind == Kind::String) {
        writer.text(value.key, mayBeSecret(value.key) ? "(hidden)" : shortened(value.text, longestString));
    } else if (value.kind == Kind::Object) {
        writer.beginObject(value.key);
        for (const json::Value& member : value.children) {
            write(member, writer);
        }
        writer.end();
    } else if (value.kind == Kind::Array) {
        writer.beginArray(value.key);
        for (std::size_t i = 0; i < std::min(value.children.size(), elementsShown); ++i) {
            write(value.children[i], writer);
        }
        if (value.children.size() > elementsShown) {
            writer.literal({}, "…");
        }
        writer.end();
    } else {
        writer.literal(value.key, value.isNull() ? "null" : value.text);
    }
}

} // namespace

Result<std::string> sourceRecord(const Source& source)
{
    const auto text = source.file->tree->read(source.file->path);
    if (!text) {
        return failure(text.error());
    }
    const std::string_view record =
        std::string_view(*text).substr(std::min(source.offset, text->size()), source.length);
    json::Parser parser;
    const bool unchanged = std::hash<std::string_view>{}(record) == source.hash;
    const auto value = parser.parse(unchanged ? record : "");
    if (!value) {
        return failure(Problem{source.file->displayPath, source.line, "the file has changed since it was opened"});
    }
    json::Writer writer;
    write(*value, writer);
    return writer.finish();
}

} // namespace sweepscope
