#include "app/gui_application.h"

#include <QLoggingCategory>

#include <array>

namespace sweepscope {
namespace {

template <class Application>
std::unique_ptr<Application> makeApplication(bool showsWindow)
{
    // Qt keeps references to both. It gets no arguments, or it would take some of ours for its own.
    static std::string name = "sweepscope";
    static std::array<char*, 2> values{name.data(), nullptr};
    static int count = 1;
    // As it starts, Qt warns of a missing XDG_RUNTIME_DIR or a locale other than UTF-8. Both are normal on a build
    // machine, and do no harm.
    QLoggingCategory::setFilterRules(showsWindow ? "" : "default.warning=false");
    auto application = std::make_unique<Application>(count, values.data());
    QLoggingCategory::setFilterRules({});
    return application;
}

} // namespace

std::unique_ptr<QCoreApplication> startEventLoop()
{
    return QCoreApplication::instance() ? nullptr : makeApplication<QCoreApplication>(false);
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
    }
    auto application = makeApplication<QApplication>(!offscreen);
    QApplication::setApplicationName("Sweepscope");
    QApplication::setApplicationVersion(SWEEPSCOPE_VERSION);
    QApplication::setDesktopFileName("sweepscope");
    return application;
}

} // namespace sweepscope
