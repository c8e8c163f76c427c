#pragma once

#include "core/remote/fetch.h"
#include "core/remote/web_api.h"

namespace sweepscope::remote {

/// A model as results name it.
struct ModelKey {
    /// "dsr1"
    std::string key;
    /// "deepseek-ai/DeepSeek-R1-0528"; may be empty.
    std::string checkpoint;
};

class InferencexApi {
public:
    /// `baseUrl` is empty for the one that is set.
    InferencexApi(const std::string& baseUrl, const Services& services, Activity& activity);

    std::vector<std::string> models();

    /// Nothing if no row matches. The model may be given by its name in any case, or by the key that its rows have.
    std::optional<Fetched> fetch(RowsAddress address, const FetchRequest& request);

    /// The latest rows of each model, or those as of `date`, without the evals of the run at `ownRun`. Nothing if there
    /// are none.
    std::optional<Fetched> fetchBaseline(const std::vector<ModelKey>& models, const std::string& date,
                                         const std::string& folder, const std::string& ownRun);

private:
    QByteArray rowsOf(const RowsAddress& address);
    QByteArray evals();
    std::optional<std::string> nameOf(const ModelKey& model);
    std::optional<Fetched> save(const std::vector<RowsAddress>& addresses, const FetchRequest& request,
                                const std::string& ownRun = {});

    std::string m_baseUrl;
    WebApi m_api;
};

} // namespace sweepscope::remote
