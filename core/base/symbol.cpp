#include "core/base/symbol.h"

#include <array>
#include <cstdint>
#include <cstring>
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
    // Never destroyed, as a worker may outlive main.
    static auto& pool = *new std::unordered_set<std::string, TextHash, std::equal_to<>>();
    const std::scoped_lock lock(mutex);
    const auto found = pool.find(text);
    return found != pool.end() ? &*found : &*pool.emplace(text).first;
}

constexpr unsigned recentBits = 11;

/// From three words of the text at most: a clash costs only a look into the pool.
std::size_t slotOf(std::string_view text)
{
    std::uint64_t mixed = text.size();
    const auto mix = [&mixed](std::uint64_t word) { mixed = (mixed ^ (mixed >> 32U) ^ word) * 0x9e3779b97f4a7c15U; };
    if (std::uint64_t word = 0; text.size() >= sizeof word) {
        for (const std::size_t at : {std::size_t{0}, (text.size() - sizeof word) / 2, text.size() - sizeof word}) {
            std::memcpy(&word, &text[at], sizeof word);
            mix(word);
        }
    } else {
        for (const char byte : text) {
            word = word << 8U | static_cast<unsigned char>(byte);
        }
        mix(word);
    }
    return mixed >> (64 - recentBits);
}

} // namespace

Symbol::Symbol(std::string_view text)
{
    // Each record names the same few dozen fields, which a thread then finds without the lock.
    thread_local std::array<const std::string*, 1U << recentBits> recent{};
    if (!text.empty()) {
        const std::string*& known = recent[slotOf(text)];
        m_text = known = known != nullptr && *known == text ? known : intern(text);
    }
}

} // namespace sweepscope
