#include "core/load/replay.h"

#include "core/base/lines.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/json/writer.h"

#include <simdjson.h>

namespace sweepscope {
namespace {

namespace dom = simdjson::dom;

/// What the keys of an object are. Only as a keyword does "required" mean the list; a property may have that name.
enum class Keys : std::uint8_t { SchemaKeywords, PropertyNames };

std::string jsonString(std::string_view text)
{
    json::Writer writer;
    writer.text({}, text);
    return std::string(trimmed(writer.finish()));
}

void writeSchema(dom::element value, Keys keys, std::string& out);

void writeSchemaMember(std::string_view key, dom::element value, Keys keys, std::string& out)
{
    out.append(jsonString(key)).append(":");
    if (keys == Keys::PropertyNames) {
        writeSchema(value, Keys::SchemaKeywords, out);
    } else if (key == "required" && value.is_object() && dom::object(value).size() == 0) {
        out += "[]";
    } else if (isOneOf(key, {"default", "const", "enum", "examples"})) {
        out += simdjson::minify(value);
    } else {
        const bool namesProperties =
            isOneOf(key, {"properties", "patternProperties", "dependentSchemas", "$defs", "definitions"});
        writeSchema(value, namesProperties ? Keys::PropertyNames : Keys::SchemaKeywords, out);
    }
}

void writeSchema(dom::element value, Keys keys, std::string& out)
{
    const std::size_t start = out.size() + 1;
    if (value.is_object()) {
        out += '{';
        for (const auto [key, member] : dom::object(value)) {
            out += out.size() > start ? "," : "";
            writeSchemaMember(key, member, keys, out);
        }
        out += '}';
    } else if (value.is_array()) {
        out += '[';
        for (const dom::element item : dom::array(value)) {
            out += out.size() > start ? "," : "";
            writeSchema(item, Keys::SchemaKeywords, out);
        }
        out += ']';
    } else {
        out += simdjson::minify(value);
    }
}

Outcome<Request> requestOf(dom::element row)
{
    const auto has = [](dom::element object, std::string_view key) { return object[key].error() == simdjson::SUCCESS; };
    const dom::element body = has(row, "body") ? row["body"].value() : row;
    if (!has(body, "messages") && !has(body, "prompt")) {
        return failure(std::string("a request is an object with messages or a prompt"));
    }
    Request request{has(body, "messages") ? Api::Chat : Api::Completions,
                    R"("stream":true,"stream_options":{"include_usage":true})"};
    for (const auto [key, member] : dom::object(body)) {
        if (isOneOf(key, {"tools", "functions"})) {
            request.body += ',';
            writeSchemaMember(key, member, Keys::SchemaKeywords, request.body);
        } else if (!isOneOf(key, {"model", "stream", "stream_options"})) {
            request.body.append(",").append(jsonString(key)).append(":").append(simdjson::minify(member));
        }
    }
    if (std::uint64_t choices = 1; body["n"].get(choices) == simdjson::SUCCESS && choices > 1) {
        return failure(std::string("n is above 1, and several replies in one stream have no time per token"));
    }
    return request;
}

} // namespace

std::vector<Request> readReplay(std::string_view text, const std::string& path, std::vector<Problem>& problems)
{
    constexpr std::size_t mostProblems = 20;
    const std::size_t earlier = problems.size();
    std::vector<Request> requests;
    dom::parser parser;
    LineReader lines(text);
    for (auto line = lines.next(); line && problems.size() < earlier + mostProblems; line = lines.next()) {
        if (trimmed(line->text).empty()) {
            continue;
        }
        dom::element row;
        const auto error = parser.parse(line->text.data(), line->text.size()).get(row);
        // The rows may be private, so none is quoted.
        auto request = error == simdjson::SUCCESS ? requestOf(row)
                                                  : failure(std::string("each line should be one JSON object: ") +
                                                            uncapitalised(simdjson::error_message(error)));
        if (request) {
            requests.push_back(std::move(*request));
        } else {
            problems.push_back({path, line->number, request.error()});
        }
    }
    if (requests.empty() && problems.size() == earlier) {
        problems.push_back({path, {}, "the file holds no request"});
    }
    return requests;
}

Request withModel(const Request& row, const std::string& model)
{
    return {row.api, R"({"model":)" + jsonString(model) + "," + row.body + "}"};
}

} // namespace sweepscope
