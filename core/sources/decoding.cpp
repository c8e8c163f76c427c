#include "core/sources/decoding.h"

#include <QByteArrayView>
#include <QStringDecoder>

#include <algorithm>
#include <simdjson.h>

namespace sweepscope {
namespace {

std::optional<QStringConverter::Encoding> wideEncodingOf(QByteArrayView bytes)
{
    if (const auto marked = QStringConverter::encodingForData(bytes); marked && *marked != QStringConverter::Utf8) {
        return marked;
    }
    // Every format here starts with ASCII, which UTF-16 pads with zeros.
    if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0) == (bytes[2] == 0) &&
        (bytes[1] == 0) == (bytes[3] == 0)) {
        return bytes[0] == 0 ? QStringConverter::Utf16BE : QStringConverter::Utf16LE;
    }
    return std::nullopt;
}

std::string asUtf8(std::string bytes)
{
    if (QStringConverter::encodingForData(bytes) == QStringConverter::Utf8) {
        bytes.erase(0, 3); // the byte-order mark
    }
    const QByteArrayView view(bytes);
    if (const auto encoding = wideEncodingOf(view)) {
        return QString(QStringDecoder(*encoding).decode(view)).toStdString();
    }
    if (simdjson::validate_utf8(bytes)) {
        return bytes;
    }
    const QString lenient = QString::fromUtf8(view);
    const bool hasAnyUtf8 = std::ranges::any_of(lenient, [](QChar character) {
        return character.unicode() > 0x7F && character != QChar::ReplacementCharacter;
    });
    return (hasAnyUtf8 ? lenient : QString::fromLatin1(view)).toStdString();
}

} // namespace

std::string decodeText(std::string bytes)
{
    std::string text = asUtf8(std::move(bytes));
    // Only where they are the line ends: elsewhere a lone CR redraws a progress bar.
    if (text.find('\n') == std::string::npos && text.find('\r') != std::string::npos) {
        std::ranges::replace(text, '\r', '\n');
    }
    return text;
}

} // namespace sweepscope
