#include "core/sources/decoding.h"

#include <simdjson.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <limits>
#include <new>

namespace sweepscope {
namespace {

std::string convertedByIcu(const std::string& bytes)
{
    const auto size =
        static_cast<std::int32_t>(std::min<std::size_t>(bytes.size(), std::numeric_limits<std::int32_t>::max()));
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), bytes.data(), size, &status);
    const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
    const std::string encoding = match != nullptr ? ucsdet_getName(match, &status) : "UTF-8";
    // As browsers do: Windows-1252 has all of Latin-1's letters, and its dashes may lie past what the detector reads.
    // The detector also guesses at EBCDIC, under names that no converter has.
    const bool isWestern = encoding == "ISO-8859-1" || encoding.starts_with("IBM");
    const icu::UnicodeString text(bytes.data(), size, isWestern ? "windows-1252" : encoding.c_str());
    if (text.isBogus() != 0) {
        throw std::bad_alloc();
    }
    std::string utf8;
    return text.toUTF8String(utf8);
}

} // namespace

std::string decodeText(std::string bytes)
{
    // ASCII in UTF-16 is valid UTF-8 too, but for its zeros.
    const bool isUtf8 = bytes.substr(0, 2).find('\0') == std::string::npos && simdjson::validate_utf8(bytes);
    std::string text = isUtf8 ? std::move(bytes) : convertedByIcu(bytes);
    if (constexpr std::string_view byteOrderMark = "\uFEFF"; text.starts_with(byteOrderMark)) {
        text.erase(0, byteOrderMark.size());
    }
    // Only where they are the line ends: elsewhere a lone CR redraws a progress bar.
    if (text.find('\n') == std::string::npos && text.find('\r') != std::string::npos) {
        std::ranges::replace(text, '\r', '\n');
    }
    return text;
}

} // namespace sweepscope
