#pragma once

#include "core/support/symbol.h"

namespace sweepscope {

/// Anything that is known of a run and has no label: a column, a key of its metadata, a heading, a name.
struct Tag {
    /// Where several tell the same runs apart, the earliest kind names the series.
    enum class Kind : std::uint8_t {
        User,
        /// The folder, archive or snapshot that was opened.
        Source,
        /// The count of GPUs, where a name tells of it. It is a tag only once it splits a series.
        Size,
        /// A column, or a key of the metadata.
        Field,
        /// The end of a file's path.
        Name,
        Heading,
        /// One of the point's own settings or labels. It is a tag only once it splits a series.
        Setting,
        /// A file that was opened by itself.
        SourceFile,
    };

    Symbol key;
    Symbol value;
    Kind kind = Kind::Field;
    /// It is part of its series' key. Its value is then only what the series' runs have in common.
    bool namesSeries = false;
    /// It tells apart runs of one day, so it is not a change from one date to the next.
    bool isLasting = false;

    /// Only these are written into what leaves the machine.
    bool isTelling() const { return namesSeries || kind == Kind::User; }
    /// It only repeats a field of its point.
    bool isACopy() const { return kind == Kind::Size || kind == Kind::Setting; }
    /// A path is listed only where it tells.
    bool isListed() const { return isTelling() || kind == Kind::Field || kind == Kind::Heading; }
    std::string shownValue() const;
    bool operator==(const Tag&) const = default;
};

/// Whether it says where a run was opened from, and nothing of the run itself.
inline bool isOfSource(Tag::Kind kind)
{
    return kind == Tag::Kind::Source || kind == Tag::Kind::SourceFile;
}

/// The keys of the tags that Sweepscope makes itself.
namespace tag_keys {
inline constexpr std::string_view source = "source";
inline constexpr std::string_view sourceFile = "source_file";
inline constexpr std::string_view fileName = "file_name";
/// The side of a comparison that a snapshot holds a run for; none if it is of both.
inline constexpr std::string_view comparedAs = "compared_as";
/// A table that lists a run whose own file is open too.
inline constexpr std::string_view sheet = "sheet";
inline constexpr std::string_view heading = "heading";
/// Its place among the tables of a file.
inline constexpr std::string_view table = "table";
} // namespace tag_keys

/// "Max Num-Seqs" is "max_num_seqs".
std::string tagKeyOf(std::string_view name);

/// Whether it names a person, a machine, a command or a credential.
bool mayBePrivate(std::string_view key);

/// For a column or metadata: `value`, or a digest that stands for it unless it looks like a setting.
std::string shownValueOf(std::string_view key, std::string_view value);

/// Whether a number that stands among measurements is more likely one that a person chose, such as 256 or 0.9.
bool mayBeASetting(std::string_view key, double value);

/// "scheduler=fair", or only the value where that is a name.
std::string describeTag(std::string_view key, std::string_view value);

} // namespace sweepscope
