#include "ui/theme/appearance.h"

#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QToolTip>

namespace sweepscope {
namespace {

constexpr auto portalService = "org.freedesktop.portal.Desktop";
constexpr auto portalPath = "/org/freedesktop/portal/desktop";
constexpr auto portalSettings = "org.freedesktop.portal.Settings";
constexpr auto appearanceGroup = "org.freedesktop.appearance";
constexpr auto schemeKey = "color-scheme";
constexpr uint prefersDark = 1;

/// Read once, before we set a palette of our own.
bool platformPaletteIsDark()
{
    static const bool isDark = &Theme::of(QApplication::palette()) == &Theme::dark();
    return isDark;
}

} // namespace

Appearance::Appearance(QObject* parent) : QObject(parent), m_systemIsDark(platformPaletteIsDark())
{
    QApplication::setStyle(new FlatStyle);
    QFont font = QApplication::font();
    font.setFamily(chartFont(1).family());
    QApplication::setFont(font);
    followPortal();
}

void Appearance::choose(ThemeChoice choice)
{
    m_choice = choice;
    const bool isDark = choice == ThemeChoice::System ? m_systemIsDark : choice == ThemeChoice::Dark;
    const QPalette palette = (isDark ? Theme::dark() : Theme::light()).palette();
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

/// Qt 6.4 does not report the desktop's colour scheme, so ask the XDG portal.
void Appearance::followPortal()
{
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS")) {
        return;
    }
    // The slot is found by the names of its argument types, and this one is not known until registered.
    qRegisterMetaType<QDBusVariant>();
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect(portalService, portalPath, portalSettings, "SettingChanged", this,
                SLOT(portalSettingChanged(QString, QString, QDBusVariant)));
    QDBusMessage read = QDBusMessage::createMethodCall(portalService, portalPath, portalSettings, "Read");
    read << appearanceGroup << schemeKey;
    auto* watcher = new QDBusPendingCallWatcher(bus.asyncCall(read), this);
    connect(watcher, &QDBusPendingCallWatcher::finished, this, [this, watcher] {
        if (const QDBusPendingReply<QDBusVariant> reply = *watcher; reply.isValid()) {
            // Read wraps its answer twice.
            portalSettingChanged(appearanceGroup, schemeKey, qvariant_cast<QDBusVariant>(reply.value().variant()));
        }
        watcher->deleteLater();
    });
}

void Appearance::portalSettingChanged(const QString& group, const QString& key, const QDBusVariant& value)
{
    if (group == appearanceGroup && key == schemeKey) {
        const uint preference = value.variant().toUInt();
        m_systemIsDark = preference == 0 ? platformPaletteIsDark() : preference == prefersDark;
        choose(m_choice);
    }
}

} // namespace sweepscope
