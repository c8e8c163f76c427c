#pragma once

#include <QObject>
#include <QStringList>

class QSettings;

namespace sweepscope {

/// The files and folders opened last, newest first.
class RecentPaths : public QObject {
    Q_OBJECT
public:
    explicit RecentPaths(QSettings& settings, QObject* parent = nullptr) : QObject(parent), m_settings(settings) {}

    QStringList paths() const;
    /// Ignores what cannot be opened again, such as standard input.
    void add(const QString& path);
    void clear();

Q_SIGNALS:
    void changed();

private:
    QSettings& m_settings;
};

} // namespace sweepscope
