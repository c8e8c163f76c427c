#pragma once

#include <QDBusVariant>
#include <QObject>

#include <cstdint>

namespace sweepscope {

enum class ThemeChoice : std::uint8_t { System, Light, Dark };

/// Keeps the application in the chosen theme, or in the desktop's as that changes.
class Appearance : public QObject {
    Q_OBJECT
public:
    explicit Appearance(QObject* parent = nullptr);

    void choose(ThemeChoice choice);
    ThemeChoice choice() const { return m_choice; }

private Q_SLOTS:
    void portalSettingChanged(const QString& group, const QString& key, const QDBusVariant& value);

private:
    void followPortal();

    ThemeChoice m_choice = ThemeChoice::System;
    bool m_systemIsDark = false;
};

} // namespace sweepscope
