#include "core/remote/cache.h"

#include "core/sources/saving.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

namespace sweepscope::remote {
namespace {

QString sha256Of(const QByteArray& bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

} // namespace

std::string Cache::pathOf(const std::string& subfolder, const std::string& key) const
{
    const QDir folder(QString::fromStdString(m_folder + "/" + subfolder));
    if (!folder.exists() && folder.mkpath(".")) {
        QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }
    return folder.absoluteFilePath(sha256Of(QByteArray::fromStdString(key)).left(32)).toStdString();
}

// An entry is one line of JSON, and then the body.
std::optional<Page> Cache::find(const QUrl& url) const
{
    QFile file(QString::fromStdString(pathOf("pages", url.toEncoded().toStdString())));
    if (!file.open(QIODevice::ReadOnly)) {
        return std::nullopt;
    }
    const QJsonObject head = QJsonDocument::fromJson(file.readLine()).object();
    Page page{file.readAll(), QUrl(head["next"].toString()), head["etag"].toString().toLatin1(),
              head["version"].toString(), QDateTime::fromString(head["saved"].toString(), Qt::ISODate)};
    return head["sha256"].toString() == sha256Of(page.body) ? std::optional(std::move(page)) : std::nullopt;
}

void Cache::keep(const QUrl& url, const Page& page) const
{
    const QJsonObject head{{"next", page.next.toString(QUrl::FullyEncoded)},
                           {"etag", QString::fromLatin1(page.etag)},
                           {"version", page.version},
                           {"saved", page.saved.toString(Qt::ISODate)},
                           {"sha256", sha256Of(page.body)}};
    [[maybe_unused]] const auto saved =
        saveFile(pathOf("pages", url.toEncoded().toStdString()),
                 QJsonDocument(head).toJson(QJsonDocument::Compact).toStdString() + "\n" + page.body.toStdString());
}

} // namespace sweepscope::remote
