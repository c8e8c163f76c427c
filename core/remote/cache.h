#pragma once

#include <QDateTime>
#include <QUrl>

#include <optional>
#include <string>

namespace sweepscope::remote {

/// An answer of an API. Nothing of its request is kept.
struct Page {
    QByteArray body;
    /// The page that follows it in a list, if any.
    QUrl next = {};
    QByteArray etag = {};
    /// As the caller names the state of things that it is of.
    QString version = {};
    QDateTime saved = QDateTime::currentDateTimeUtc();
};

/// A folder of the user's alone. Each entry appears whole or not at all, so that processes may share it.
class Cache {
public:
    explicit Cache(std::string folder) : m_folder(std::move(folder)) {}

    std::optional<Page> find(const QUrl& url) const;
    /// A page that cannot be kept is only asked for again.
    void keep(const QUrl& url, const Page& page) const;

    /// The place for whatever `key` names, in a subfolder that this makes.
    std::string pathOf(const std::string& subfolder, const std::string& key) const;

private:
    std::string m_folder;
};

} // namespace sweepscope::remote
