#pragma once

#include "core/analysis/dataset.h"
#include "core/sources/loader.h"
#include "core/sources/survey.h"
#include "ui/workspace/workspace_state.h"

#include <QCoroTask>
#include <QObject>

#include <map>
#include <memory>

namespace sweepscope {

struct Loaded {
    std::shared_ptr<const Dataset> dataset = std::make_shared<const Dataset>();
    /// How the files stood just before they were read.
    Survey survey = {};
    std::uint64_t fingerprint = 0;
    /// The page that suits it best.
    PageId landing = PageId::Overview;
    /// The paths that lead to nothing.
    std::vector<std::string> gone = {};
    /// What standard input or a pipe held, which cannot be read again.
    std::map<std::string, std::shared_ptr<const std::string>> piped = {};

    std::vector<std::string> paths() const;
};

/// Reads sources off the GUI thread. Until a load ends, the one before stays.
class SourceLoader : public QObject {
    Q_OBJECT

public:
    /// A quiet load gives no sign of itself unless it changes the dataset.
    enum class Mode : std::uint8_t { Shown, Quiet };

    SourceLoader() = default;
    ~SourceLoader() override;

    QCoro::Task<> load(LoadRequest request, std::string recipes, Mode mode);
    void cancel();

    const Loaded& loaded() const { return m_loaded; }
    bool isLoading() const { return isBusy() && m_mode == Mode::Shown; }
    bool isBusy() const { return m_progress != nullptr; }
    double progress() const { return m_progress ? m_progress->fraction() : 0; }

Q_SIGNALS:
    void loadingChanged();
    /// With the paths that the dataset before was of.
    void arrived(const std::vector<std::string>& before);

private:
    Loaded m_loaded;
    std::shared_ptr<Progress> m_progress;
    Mode m_mode = Mode::Shown;
};

} // namespace sweepscope
