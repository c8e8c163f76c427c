#include "app/gui_application.h"
#include "app/invocation.h"
#include "ui/main_window.h"

#include <QFileInfo>
#include <QSettings>

namespace sweepscope {
namespace {

/// Qt would abort rather than say so.
bool hasDisplay()
{
#ifdef Q_OS_LINUX
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

} // namespace

ExitStatus runWindow(const Invocation& invocation, Console console)
{
    const std::vector<std::string>& paths = invocation.request.paths;
    // A bare word that names nothing is far more likely a mistyped command than a lost file.
    if (!paths.empty() && paths.front().find_first_of("/.-:") == std::string::npos &&
        !QFileInfo::exists(QString::fromStdString(paths.front()))) {
        return refuse("'" + paths.front() + "' is no command, file or folder; see sweepscope --help", console);
    }
    if (!hasDisplay()) {
        return refuse("the window needs a display; the commands work without one: see sweepscope --help", console);
    }
    const auto application = startGui(false);
    QSettings settings(QSettings::IniFormat, QSettings::UserScope, "sweepscope", "sweepscope");
    MainWindow window(settings, invocation.request, invocation.view());
    if (const auto dark = invocation.arguments.dark) {
        window.appearance().choose(*dark ? ThemeChoice::Dark : ThemeChoice::Light);
    }
    window.show();
    QApplication::exec();
    return ExitStatus::Fine;
}

} // namespace sweepscope
