#pragma once

#include <QString>
#include <QWidget>

#include <cstdint>

class QLineEdit;

namespace sweepscope {

/// A line for a path, with Browse beside it.
class PathField : public QWidget {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { Folder, FileOrFolder };

    PathField(const QString& accessibleName, const QString& hint, Kind kind = Kind::Folder);

    QLineEdit& line() const { return *m_line; }
    /// Trimmed, and with a leading "~/" as the home folder.
    QString path() const;

private:
    void browse(bool forAFolder);

    QLineEdit* m_line;
};

} // namespace sweepscope
