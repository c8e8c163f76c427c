#include "ui/workspace/workspace_keeper.h"

#include "core/sources/folder_tree.h"
#include "core/sources/saving.h"
#include "core/support/lists.h"
#include "ui/qt_text.h"
#include "ui/workspace/stored_workspace.h"

#include <QDir>
#include <QFileInfo>
#include <QSettings>
#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {

WorkspaceKeeper::WorkspaceKeeper(Workspace& workspace, const QSettings& settings) : m_workspace(workspace)
{
    const QFileInfo file(settings.fileName());
    m_stem = file.dir().filePath(file.completeBaseName());
    m_writer.setMaxThreadCount(1);
    m_pause.setSingleShot(true);
    m_pause.setInterval(500);
    connect(&workspace, &Workspace::changed, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_pause, &QTimer::timeout, this, [this] { save(currentFile()); });
}

Outcome<void> WorkspaceKeeper::resume(bool withSources, const View& asked)
{
    const auto text = readBytes(currentFile(), currentFile());
    if (!text) {
        return {};
    }
    auto state = readWorkspace(*text);
    if (!state) {
        const std::string kept = m_stem.toStdString() + "-workspace-unread.json";
        [[maybe_unused]] const auto saved = saveFile(kept, *text, Readers::Owner);
        return failure(fmt::format("The last workspace was not opened ({}); it is kept as {}.", state.error(), kept));
    }
    if (withSources && !state->sources.paths.empty()) {
        state->view.take(asked.orElse(state->view.portable()));
        adopt(std::move(*state));
        return {};
    }
    m_workspace.setPlan(state->plan);
    if (withSources && state->view.page == PageId::Runs) {
        m_workspace.showPage(PageId::Runs);
    }
    const bool isWorthKeeping = !state->sources.paths.empty() && !isAmong(demoPath, state->sources.paths);
    return isWorthKeeping ? saveFile(earlierFile(), *text, Readers::Owner).map_error([](const Problem& problem) {
        return describe(problem);
    })
                          : Outcome<void>();
}

void WorkspaceKeeper::adopt(WorkspaceState state)
{
    // What the command line says of reading holds too.
    const LoadRequest& given = m_workspace.request();
    LoadRequest& own = state.sources;
    std::vector<std::string> tables = given.hardwareFiles;
    std::ranges::for_each(own.hardwareFiles, [&tables](const std::string& file) { addOnce(tables, file); });
    own.hardwareFiles = std::move(tables);
    if (given.paths.empty()) {
        std::ranges::copy(given.assignments, std::back_inserter(own.assignments));
        std::ranges::copy(given.labelPatterns, std::back_inserter(own.labelPatterns));
        own.prices = given.prices == Prices() ? own.prices : given.prices;
        own.slo = given.slo.empty() ? own.slo : given.slo;
        own.tables = given.tables == TableChoices() ? own.tables : given.tables;
    }
    m_workspace.restore(std::move(state));
}

bool WorkspaceKeeper::hasEarlier() const
{
    return QFileInfo::exists(QString::fromStdString(earlierFile()));
}

Outcome<void> WorkspaceKeeper::reopenEarlier()
{
    m_writer.waitForDone();
    auto state = readWorkspace(readBytes(earlierFile(), earlierFile()).value_or(""));
    if (!state) {
        return failure(fmt::format("{}: {}", earlierFile(), state.error()));
    }
    putAside();
    state->plan = m_workspace.state().plan;
    adopt(std::move(*state));
    return {};
}

void WorkspaceKeeper::putAside()
{
    if (const auto& paths = m_workspace.request().paths; !paths.empty() && !isAmong(demoPath, paths)) {
        save(earlierFile());
    }
}

void WorkspaceKeeper::finish()
{
    m_workspace.disconnect(&m_pause);
    if (m_pause.isActive()) {
        m_pause.stop();
        save(currentFile());
    }
    m_writer.waitForDone();
}

void WorkspaceKeeper::save(const std::string& path)
{
    m_writer.start([this, path, state = m_workspace.state()] {
        QDir().mkpath(QFileInfo(QString::fromStdString(path)).path());
        // Pastes and plans may hold what only their owner should read.
        if (const auto saved = saveFile(path, workspaceText(state), Readers::Owner); !saved) {
            Q_EMIT savingFailed(plain(describe(saved.error())));
        }
    });
}

} // namespace sweepscope
