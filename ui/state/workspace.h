#pragma once

#include "core/sources/loader.h"
#include "core/sources/survey.h"

#include <QCoroTask>
#include <QObject>

namespace sweepscope {

/// The open sources. They are read off the GUI thread; until a load ends, the previous dataset stays.
class Workspace : public QObject {
    Q_OBJECT
public:
    /// `request` gives the assignments, table choices and hardware files for every load.
    explicit Workspace(LoadRequest request, QObject* parent = nullptr);
    ~Workspace() override;

    /// Adds to what is open. Real results and the demo replace each other.
    void open(const std::vector<std::string>& paths);
    /// Replaces what is open by results, with recipes that stay until a source is closed.
    void openLinted(const std::vector<std::string>& paths, LintReport recipes);
    void paste(std::string text);
    void close(const std::string& path);
    void closeAll();
    /// Reads everything again, or only the recipes.
    void reload();
    void reloadRecipes();
    /// Reads the files that have changed, without a sign of it unless that changes the dataset.
    void refresh();
    void cancel();

    /// Replaces what was said of one source.
    void describe(const std::string& path, const std::vector<Assignment>& assignments);
    void chooseColumns(std::map<std::string, TableChoices> bySource);
    void setPrices(Prices prices);
    void setSlo(Slo slo);

    const LoadRequest& request() const { return m_request; }

    const std::shared_ptr<const Dataset>& dataset() const { return m_dataset; }
    /// How the files stood just before they were last read.
    const Survey& survey() const { return m_survey; }
    /// A refresh is busy, but not loading.
    bool isLoading() const { return isBusy() && m_mode == Mode::Shown; }
    bool isBusy() const { return m_progress != nullptr; }
    double progress() const { return m_progress ? m_progress->fraction() : 0; }

Q_SIGNALS:
    void loadingChanged();
    /// `sameSources` after a reload.
    void datasetChanged(bool sameSources);

private:
    enum class Mode : std::uint8_t { Shown, Quiet };

    QCoro::Task<> loadPaths(std::vector<std::string> paths, Mode mode = Mode::Shown);
    std::vector<std::string> loadedPaths() const;
    void forgetAllBut(const std::vector<std::string>& paths);

    /// Its paths are those of the newest load, finished or not.
    LoadRequest m_request;
    std::shared_ptr<const Dataset> m_dataset = std::make_shared<const Dataset>();
    Survey m_survey;
    std::uint64_t m_fingerprint = 0;
    std::shared_ptr<Progress> m_progress;
    Mode m_mode = Mode::Shown;
    int m_pastes = 0;
};

} // namespace sweepscope
