#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/render/plot/chart.h"
#include "core/render/text/prose.h"
#include "core/sources/privacy/redactor.h"

#include <set>

namespace sweepscope {

/// A heading, which may be empty, and what stands under it.
struct ReportPart {
    std::string heading;
    Prose::Block block;
    /// Few readers need it, so it is folded away at the end.
    bool isDetail = false;
};

/// Whether any of its cells is tinted.
bool standsOut(const std::vector<Cell>& row);

/// What a review brings to its report. It lists the findings itself.
struct ReviewFrame {
    std::vector<ReportPart> opening;
    /// The dataset's points that are under review; may be none.
    PointList points;
    /// Those on recipes, whose values may hold secrets.
    std::vector<Finding> findings;
};

/// What a report is of. All of it must outlive the report.
struct ReportSubject {
    const Dataset* dataset = nullptr;
    ChartOptions options;
    /// Null for a report of the dataset alone; else that is its candidate's.
    const Comparison* comparison = nullptr;
    std::string title = {};
    /// The command that makes it again, word by word.
    std::vector<std::string> command = {};
    /// Besides those of its snapshots.
    Statements statements = {};
    Disclosure disclosure = {};
    const ReviewFrame* review = nullptr;
};

/// How a copy of the Markdown reaches the files beside it.
struct ReportLinks {
    /// Goes before each file's name. Nothing where the files cannot be reached.
    std::optional<std::string> prefix = "";
    /// Goes after an image's name.
    std::string query = {};
    std::string imageExtension = "png";
    /// Qt shows only a plain image, and folds nothing.
    bool isForQt = false;

    /// For a folder that is published at `url`.
    static ReportLinks under(std::string_view url);
};

/// The files for a pull request, but for drawing the charts. Nothing in them names a local path.
class PrReport {
public:
    /// GitHub refuses a longer comment.
    static constexpr std::size_t mostBytes = 65'535;
    static constexpr std::string_view fileName = "report.md";
    static constexpr std::string_view wholeFileName = "report-full.md";

    /// One for each sequence length.
    struct Section {
        std::string title;
        /// Its images are STEM-light and STEM-dark. It has no panel if there is nothing to draw.
        std::string stem;
        Chart chart;
        std::string description;
        std::vector<Table> tables;
        Prose::List caveats = {};
        /// It holds a change or an error, and is the last to be left out.
        bool matters = false;
        /// It is folded away, as others matter more.
        bool isFolded = false;
        /// The rows of its tables in which nothing moved.
        Table steadyRows = {};
    };

    /// Fails if a source has changed since it was read.
    static Result<PrReport> of(const ReportSubject& subject);

    const std::vector<Section>& sections() const { return m_sections; }
    /// Where on disk its points were read.
    const std::set<std::string>& sourceFiles() const { return m_sourceFiles; }

    /// Within `mostBytes`, less those that are `reserved`.
    std::string markdown(const ReportLinks& links, std::size_t reserved = 0) const;
    /// The Markdown by name; also the whole report, if that leaves anything out.
    std::map<std::string, std::string> markdownFiles(const ReportLinks& links) const;
    /// The whole of it, for a page that holds its own charts. Each picture is named by its section's stem.
    Prose prose() const;
    std::string title() const { return clean(m_title); }
    /// As every text of the report is: redacted, and without folders.
    std::string clean(const std::string& text) const;
    const std::map<std::string, std::string>& csvFiles() const { return m_csv; }
    /// As Redactor::report gives it, of all that has been written so far.
    std::vector<std::string> redacted() const { return m_redactor.report(); }
    /// Why none of it may be written, if a denied pattern matches its text, its figures' labels or its charts.
    std::optional<std::string> refusal() const;

private:
    friend class ReportGatherer;
    class Writing;

    std::string m_title;
    std::vector<ReportPart> m_opening;
    std::vector<Section> m_sections;
    std::vector<ReportPart> m_closing;
    /// By name, and redacted already.
    std::map<std::string, std::string> m_csv;
    std::set<std::string> m_sourceFiles;
    mutable Redactor m_redactor;
};

} // namespace sweepscope
