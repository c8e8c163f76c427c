#include "app/gui_application.h"

#include <QLoggingCategory>

#include <array>

namespace sweepscope {
namespace {

template <class Application>
std::unique_ptr<Application> makeApplication()
{
    // Qt keeps references to both. It gets no arguments, or it would take some of ours for its own.
    static std::string name = "sweepscope";
    static std::array<char*, 2> values{name.data(), nullptr};
    static int count = 1;
    return std::make_unique<Application>(count, values.data());
}

} // namespace

std::unique_ptr<QCoreApplication> startEventLoop()
{
    return QCoreApplication::instance() ? nullptr : makeApplication<QCoreApplication>();
}

std::unique_ptr<QApplication> startGui(bool offscreen)
{
    if (QCoreApplication::instance()) {
        return nullptr;
    }
    if (offscreen) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // A desktop's theme plug-in may want a display, and its scaling would change the image.
        for (const char* variable : {"QT_QPA_PLATFORMTHEME", "QT_SCALE_FACTOR", "QT_FONT_DPI"}) {
            qunsetenv(variable);
        }
        QApplication::setDesktopSettingsAware(false);
        // As it starts, Qt warns of a missing XDG_RUNTIME_DIR, which is normal on a build machine.
        QLoggingCategory::setFilterRules("default.warning=false");
    }
    auto application = makeApplication<QApplication>();
    QLoggingCategory::setFilterRules({});
    QApplication::setApplicationName("Sweepscope");
    QApplication::setApplicationVersion(SWEEPSCOPE_VERSION);
    QApplication::setDesktopFileName("sweepscope");
    return application;
}

} // namespace sweepscope
