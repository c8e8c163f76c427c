#include "ui/lint/editor_launch.h"

#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>

namespace sweepscope {
namespace {

struct Editor {
    const char* program;
    const char* arguments;
};

constexpr std::array<Editor, 12> editors{{{"code", "--goto {file}:{line}:{column}"},
                                          {"codium", "--goto {file}:{line}:{column}"},
                                          {"subl", "{file}:{line}:{column}"},
                                          {"zed", "{file}:{line}:{column}"},
                                          {"kate", "--line {line} {file}"},
                                          {"gnome-text-editor", "+{line} {file}"},
                                          {"gedit", "+{line} {file}"},
                                          {"xed", "+{line} {file}"},
                                          {"pluma", "+{line} {file}"},
                                          {"mousepad", "--line {line} {file}"},
                                          {"gvim", "+{line} {file}"},
                                          {"emacs", "+{line} {file}"}}};

QStringList completed(QStringList command)
{
    if (command.empty() || command.join(' ').contains("{file}")) {
        return command;
    }
    for (const Editor& editor : editors) {
        if (QFileInfo(command.front()).fileName() == editor.program) {
            return command + QString(editor.arguments).split(' ');
        }
    }
    return command << "{file}";
}

bool needsTerminal(const QStringList& command)
{
    const QStringList programs{"vi", "vim",   "nvim", "nano",   "pico", "ed",    "micro",
                               "hx", "helix", "joe",  "mcedit", "kak",  "editor"};
    return programs.contains(QFileInfo(command.front()).fileName()) || command.contains("-nw") ||
           command.contains("-t");
}

QStringList chosenEditor()
{
    if (const QStringList own = QProcess::splitCommand(qEnvironmentVariable("SWEEPSCOPE_EDITOR")); !own.empty()) {
        return own;
    }
    for (const char* variable : {"VISUAL", "EDITOR"}) {
        if (const QStringList command = QProcess::splitCommand(qEnvironmentVariable(variable));
            !command.empty() && !needsTerminal(command)) {
            return command;
        }
    }
    for (const Editor& editor : editors) {
        if (!QStandardPaths::findExecutable(editor.program).isEmpty()) {
            return {editor.program};
        }
    }
    return {};
}

} // namespace

QStringList editorCommand(const QString& path, Position position)
{
    // The path goes in last, so that braces in it stay as they are.
    return completed(chosenEditor())
        .replaceInStrings("{line}", QString::number(position.line))
        .replaceInStrings("{column}", QString::number(position.column))
        .replaceInStrings("{file}", path);
}

} // namespace sweepscope
