#pragma once

#include <QCryptographicHash>

#include <string>
#include <string_view>

namespace sweepscope {

/// In hexadecimal.
inline std::string sha256OfBytes(std::string_view bytes)
{
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex().toStdString();
}

} // namespace sweepscope
