#pragma once

#include <QFileDevice>

#include <string_view>

namespace sweepscope {

/// A full disk shows as a short write or a failed flush, and QSaveFile::commit notices neither.
inline bool writeWhole(QFileDevice& file, std::string_view bytes)
{
    return file.write(bytes.data(), static_cast<qint64>(bytes.size())) == std::ssize(bytes) && file.flush();
}

/// Why that, or opening the file, failed. Qt knows no cause for a short write.
inline std::string writeFailureOf(const QFileDevice& file)
{
    return "cannot be written: " +
           (file.error() == QFileDevice::NoError ? "there is no room for all of it" : file.errorString().toStdString());
}

} // namespace sweepscope
