#include "ui/lint/source_view.h"

#include "core/render/text/lint_report.h"
#include "ui/dialogs/message.h"
#include "ui/lint/editor_launch.h"
#include "ui/lint/picker_bar.h"
#include "ui/qt_text.h"
#include "ui/widgets/code_view.h"
#include "ui/widgets/controls.h"

#include <QChar>
#include <QComboBox>
#include <QProcess>
#include <QPushButton>

#include <algorithm>

namespace sweepscope {

SourceView::SourceView(QWidget* parent)
    : QWidget(parent),
      m_places(makePicker("Location")),
      m_open(makeButton("Open in editor")),
      m_code(new CodeView(CodeView::Language::Recipe, "Source"))
{
    layOutUnderPicker(*this, {m_places, m_open}, {m_code});
    connect(m_places, &QComboBox::currentIndexChanged, this, &SourceView::showCurrent);
    connect(m_open, &QPushButton::clicked, this, &SourceView::openInEditor);
}

const Location* SourceView::current() const
{
    const int index = m_places->currentIndex();
    return index < 0 ? nullptr : &m_locations.at(static_cast<std::size_t>(index));
}

void SourceView::addPlace(const Location& location)
{
    m_locations.push_back(location);
    m_places->addItem(plain(std::string(fileNameOf(location.file->path())) + ":" +
                            std::to_string(location.position.line) + "  ·  " + settingOf(location)));
    m_places->setItemData(m_places->count() - 1, tooltip(placeOf(location)), Qt::ToolTipRole);
}

void SourceView::setLocations(std::vector<Location> locations, const QColor& colour, bool keepsPlace)
{
    const Location* shown = keepsPlace ? current() : nullptr;
    const auto kept = std::ranges::find_if(locations, [shown](const Location& each) {
        return shown != nullptr && each.file->path() == shown->file->path() && each.setting == shown->setting;
    });
    m_colour = colour;
    {
        const QSignalBlocker quiet(m_places);
        m_places->clear();
        m_locations.clear();
        for (const Location& location : locations) {
            addPlace(location);
        }
        m_places->setCurrentIndex(kept == locations.end() ? 0 : static_cast<int>(kept - locations.begin()));
    }
    showCurrent();
}

void SourceView::showLocation(const Location& location)
{
    const auto index = std::ranges::find(m_locations, location) - m_locations.begin();
    if (index == std::ssize(m_locations)) {
        addPlace(location);
    }
    m_places->setCurrentIndex(static_cast<int>(index));
}

void SourceView::showCurrent()
{
    const Location* location = current();
    const TextFilePtr file = location ? location->file : nullptr;
    m_open->setEnabled(file && !file->diskPath().empty());
    m_open->setToolTip(m_open->isEnabled() ? tooltip(file->diskPath()) : "This is not a file on disk");
    m_places->setToolTip(location ? tooltip(placeOf(*location)) : "");
    if (std::exchange(m_shownFile, file) != file) {
        // Only line feeds may start a line, or the numbers would be off.
        QString text = file ? QString::fromStdString(file->text()) : "";
        m_code->setPlainText(text.remove('\r').replace(QChar::ParagraphSeparator, ' '));
    }
    if (location) {
        const bool isAbsent = location->basis == Location::Basis::Absent;
        m_code->setPlaceholderText(plain(
            file->path() + (isAbsent ? " does not exist." : " is not open; a snapshot keeps only its settings.")));
        const std::string_view line = file->line(location->position.line);
        const auto [start, end] = spanOf(*location);
        const auto length = [line](std::size_t bytes) {
            return static_cast<int>(QString::fromStdString(std::string(line.substr(0, bytes))).size());
        };
        m_code->mark(file->text().empty() ? 0 : location->position.line, length(start), length(end), m_colour);
    }
}

void SourceView::openInEditor()
{
    const QStringList command = editorCommand(QString::fromStdString(current()->file->diskPath()), current()->position);
    if (command.empty() || !QProcess::startDetached(command.front(), command.mid(1))) {
        tell(*this, (command.empty() ? "No graphical editor was found." : command.front() + " could not be started.") +
                        " Set SWEEPSCOPE_EDITOR to a command such as: xterm -e vim +{line} {file}");
    }
}

} // namespace sweepscope
