#include "core/sources/privacy/redactor.h"

#include "core/model/finding.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>

#include <fmt/format.h>

#include <array>

namespace sweepscope {
namespace {

using enum Redactor::Kind;

struct Names {
    std::string_view placeholder;
    std::string_view one;
    std::string_view many;
};

Names namesOf(Redactor::Kind kind)
{
    constexpr auto names = std::to_array<Names>({{"token", "token", "tokens"},
                                                 {"ssh", "login or SSH detail", "logins or SSH details"},
                                                 {"home", "home path", "home paths"},
                                                 {"host", "host name", "host names"},
                                                 {"address", "address", "addresses"}});
    return names.at(static_cast<std::size_t>(kind));
}

/// What stands before \K is kept. The order matters, as a token may hold what looks like a path or a host.
const std::vector<std::pair<Redactor::Kind, QRegularExpression>>& patterns()
{
    static const auto all = [] {
        const QString name = R"([^\s/\\'"`:;,()<>\[\]]+)";
        const QString quad = R"(\d{1,3}\.\d{1,3}(?![\w-]|\.\d))";
        const QString notLocal = R"((?!localhost\b|127\.|0\.0\.0\.0))";
        // As in the name of an arm: "tp8@bs64" is no login.
        const QString setting =
            R"((?i:(?:[tedpc]p|[dt]ep|bs|batch|c|conc|fp|bf|int|isl|osl|ctx|len|rate|qps|k|depth|mtp|[hb]|gb)[-_=]?\d+k?))";
        const QString home = QDir::homePath().count('/') > 1 ? QRegularExpression::escape(QDir::homePath()) : "/root";
        const std::initializer_list<std::pair<Redactor::Kind, QString>> sources{
            {Ssh, R"((?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*-----|\z))"},
            {Ssh, R"(\b(?:ssh-(?:rsa|ed25519|dss)|ecdsa-sha2-\w+) AAAA\S+)"},
            {Token,
             R"(\b(?:hf_[A-Za-z0-9]{12,}|(?:sk|nvapi|glpat|xox[abprs])-[\w-]{8,}|gh[pousr]_\w{12,}|github_pat_\w+|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]+\.[\w-]*))"},
            {Token, R"((?i)\b(?:bearer|authorization: basic) \K[\w.~+/=-]{6,})"},
            {Token,
             R"((?i)(?:api[-_]?key|[a-z0-9][-_](?:token|key)|secret|passw(?:or)?d|[?&](?:token|key|sig|signature))["']?\s*[=:]\s*["']?\K[^\s"'&,;)\[]+)"},
            {Token,
             R"((?i)(?:--[\w-]*(?:key|token|secret|password) +["']?|\b(?:token|key) ?[=:] ?["']?(?=\S{8}))\K(?![\d.]+\b)[^\s"'\[-][^\s"']*)"},
            {Token, R"(://\K[^\s/@:]+:[^\s/@]+(?=@))"},
            {Ssh,
             R"(\b(?:ssh|scp|sftp)(?:://| +)\K(?!(?:into|to|in|is|was|and|keys?|access|details|tunnel|session)\b|\[)(?:-[ipPlLRDJoF] ?\S+ +|-\w+ +)*[^\s'"`,;)]+)"},
            {Ssh, R"([^\s'"=]*\.ssh/[^\s'",;)]+)"},
            {Ssh,
             R"((?<![\w./-])(?:[\w.+-]*(?<![A-Za-z\d]))" + setting +
                 R"(@[\w-]+(?![\w-]|\.\w)(*SKIP)(*FAIL)|[\w.+-]+@(?!)" + setting +
                 R"((?![A-Za-z\d]|\.\w)|sha\d+:|v?\d+(?:\.\d+){0,2}(?![\d.])|[0-9a-f]{7,}\b|(?:main|master|latest)\b)[\w-]+(?:\.[\w-]+)*))"},
            {Home, R"((?<![\w.-]))" + home + R"((?![\w.-]))"},
            {Home, R"((?i)(?:\b[a-z]:)?[\\/]+Users\\+)" + name},
            {Home, R"((?<![\w/])(?:/[\w.-]+)*/(?:home\d?|[Uu]sers?)/)" + name},
            {Home, R"(/?(?<![\w.-])(?:home|Users)/)" + name},
            {Home, R"((?<![\w.-])/root(?![\w.-])|(?<![\w/])~[a-z][\w.-]*(?=/))"},
            {Address,
             R"((?<![\w.-])(?:10\.\d{1,3}|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.)" +
                 quad},
            // Elsewhere four numbers are more often a version.
            {Address, R"((?:://|@|\('|host |at |to )\K)" + notLocal + R"(\d{1,3}\.\d{1,3}\.)" + quad},
            {Address, R"((?<![\w.-]))" + notLocal + R"(\d{1,3}\.\d{1,3}\.)" + quad + R"((?=:\d))"},
            {Address,
             R"((?i)(?<![\w:])(?:f[cd][0-9a-f]{2}|fe80|[23][0-9a-f]{3}(?=(?::[0-9a-f]{1,4}){3}|[0-9a-f:]*::))(?::[0-9a-f]{0,4}){2,7}(?![\w:]))"},
            {Host,
             R"((?i)(?<![\w.-])(?:[a-z0-9-]+\.)+(?:(?:internal|corp|intranet|svc)(?:\.[a-z]+)*|local|localdomain|lan|home\.arpa|ts\.net)(?![\w-]|\.\w))"},
            {Host, R"(\b(?:ip|ec2)(?:-\d{1,3}){4}(?:\.[\w-]+)*)"},
            {Host, R"((?i)(?:://|\bhost(?:name)?(?: ?= ?['"]?|:? (?=[\w.-]+:\d{2})))\K)" + notLocal +
                       R"((?:[a-z][\w-]*(?![\w.-])|[a-z][\w.-]*(?=:\d{2}|['"])))"},
        };
        std::vector<std::pair<Redactor::Kind, QRegularExpression>> compiled;
        for (const auto& [kind, source] : sources) {
            compiled.emplace_back(kind, QRegularExpression(source));
        }
        return compiled;
    }();
    return all;
}

} // namespace

std::string Redactor::placeholder(Kind kind, const std::string& value, std::string_view where)
{
    Found& found = m_found[kind];
    addOnce(found.places, std::string(where));
    return fmt::format("[{}-{}]", namesOf(kind).placeholder,
                       found.numbers.try_emplace(value, found.numbers.size() + 1).first->second);
}

void Redactor::addSecret(std::string_view value)
{
    // A shorter one would be found in harmless text.
    constexpr std::size_t shortestSecret = 6;
    if (value.size() >= shortestSecret) {
        addOnce(m_secrets, std::string(value));
        m_harmless.clear();
    }
}

void Redactor::addSecretsOf(const std::vector<Finding>& findings)
{
    for (const Finding& finding : findings) {
        for (const Location& location : finding.locations) {
            addSecret(namesASecret(location.setting) ? location.value : "");
        }
        // Nothing is known of a client's other flags and variables, so only numbers and plain words are let out.
        for (const Difference& difference : finding.differences) {
            for (const Side& side : difference.key.starts_with("benchmark.") ? difference.sides : std::vector<Side>()) {
                const bool isPlain = parseNumber(side.value) ||
                                     side.value.find_first_not_of("abcdefghijklmnopqrstuvwxyz-_") == std::string::npos;
                addSecret(isPlain ? "" : side.value);
            }
        }
    }
}

void Redactor::addPrivateNamesOf(const PointList& points)
{
    std::set<Symbol> labels;
    for (const Point* point : points) {
        std::vector<Symbol> names{point->label(Label::Folder)};
        for (const Tag& tag : point->tags) {
            names.push_back(tag.isTelling() ? tag.value : Symbol());
        }
        const std::string& path = point->source.file->diskPath;
        for (const Symbol name : names) {
            const std::string first = name.text().substr(0, name.text().find_first_of("/ "));
            if (!first.empty() && (contains(path, fmt::format("/home/{}/", first)) ||
                                   contains(lowercase(path), lowercase(fmt::format("/users/{}/", first))))) {
                addOnce(m_userNames, first);
                m_harmless.clear();
            }
        }
        labels.insert(names.begin(), names.end());
        labels.insert({point->label(Label::Model), point->label(Label::Hardware), point->label(Label::Framework),
                       point->label(Label::Arm)});
    }
    Redactor trial = *this;
    for (const Symbol label : labels) {
        if (trial.clean(label.text(), {}) != label.text()) {
            addOnce(m_privateLabels, label.text());
        }
    }
}

std::string Redactor::clean(std::string_view text, std::string_view where)
{
    if (m_harmless.contains(text)) {
        return std::string(text);
    }
    std::string plain(text);
    for (const std::string& secret : m_secrets) {
        plain = contains(plain, secret) ? replaced(plain, secret, placeholder(Token, secret, where)) : plain;
    }
    QString cleaned = QString::fromStdString(plain);
    const auto replace = [&](Kind kind, const QRegularExpression& pattern) {
        QString rebuilt;
        qsizetype from = 0;
        for (auto matches = pattern.globalMatch(cleaned); matches.hasNext();) {
            const QRegularExpressionMatch match = matches.next();
            rebuilt += cleaned.mid(from, match.capturedStart() - from) +
                       QString::fromStdString(placeholder(kind, match.captured().toStdString(), where));
            from = match.capturedEnd();
        }
        cleaned = rebuilt + cleaned.mid(from);
    };
    for (const std::string& label : m_privateLabels) {
        const std::string joined = replaced(label, " ", "-");
        if (label != text && contains(plain, joined)) {
            const QRegularExpression whole(
                R"((?<![^\W_]|\[))" + QRegularExpression::escape(QString::fromStdString(joined)) + R"((?![^\W_]))");
            cleaned.replace(whole, QString::fromStdString(clean(label, where)).remove('\\'));
        }
    }
    for (const auto& [kind, pattern] : patterns()) {
        replace(kind, pattern);
    }
    for (const std::string& name : m_userNames) {
        replace(Home, QRegularExpression(R"((?<![\w\[-]))" + QRegularExpression::escape(QString::fromStdString(name)) +
                                         R"((?![\w-]))"));
    }
    std::string result = cleaned.toStdString();
    if (const auto pattern = m_refusal ? std::nullopt : m_denied.matchIn(result)) {
        m_refusal = refusalFor(*pattern, where);
    }
    if (result == text) {
        m_harmless.emplace(text);
    }
    return result;
}

std::vector<std::string> Redactor::report() const
{
    std::vector<std::string> lines;
    lines.reserve(m_found.size());
    for (const auto& [kind, found] : m_found) {
        lines.push_back(fmt::format("{} (in {})", counted(found.numbers.size(), namesOf(kind).one, namesOf(kind).many),
                                    joinAtMost(found.places, 4)));
    }
    return lines;
}

} // namespace sweepscope
