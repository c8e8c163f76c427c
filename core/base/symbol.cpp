#include "core/base/symbol.h"

#include <mutex>
#include <unordered_set>

namespace sweepscope {
namespace {

struct TextHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};

const std::string* intern(std::string_view text)
{
    static std::mutex mutex;
    static std::unordered_set<std::string, TextHash, std::equal_to<>> pool;
    const std::scoped_lock lock(mutex);
    const auto found = pool.find(text);
    return found != pool.end() ? &*found : &*pool.emplace(text).first;
}

} // namespace

Symbol::Symbol(std::string_view text) : m_text(text.empty() ? nullptr : intern(text)) {}

const std::string& Symbol::text() const
{
    static const std::string none;
    return m_text ? *m_text : none;
}

} // namespace sweepscope
