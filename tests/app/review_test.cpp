#include "tests/support/catch.h"
#include "tests/support/command_runner.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/remote_fixtures.h"

#include "core/support/text.h"
#include "tests/support/temp_folder.h"

namespace sweepscope::test {
namespace {

struct Reviewing : FakeServices {
    MixedTemplateChange pull;
    std::string out = folder().path("review");

    Reviewing() { pull.publishOn(*this); }

    void addRun(const std::string& commit, const std::string& rows = MixedTemplateChange::rows())
    {
        state.runs.push_back({commit, {artifactOf("results_bmk", rows)}});
    }

    /// The head becomes a change of tuning alone.
    std::string mend()
    {
        const std::string worker = "tensor-parallel-size: 4\nmax-num-seqs: 32";
        state.commits.push_back(
            pull.repository.commit({{recipePath("low.yaml"), recipe("use_chat_template: false", worker, worker)}}));
        return state.commits.back();
    }

    Run review(std::vector<std::string> more = {}) const
    {
        more.insert(more.begin(), {"review", pullUrl(), "--timeout", "5", "--format", "json"});
        return run(more);
    }
};

std::string stateOf(const Run& reviewed, const QString& id)
{
    for (const QJsonValue fact : reviewed.json()["sign_off"].toArray()) {
        if (fact["id"] == id) {
            return fact["state"].toString().toStdString();
        }
    }
    return "absent";
}

/// Of a local change that adds these files.
Run reviewOfAdding(const Files& files)
{
    const Repository repository;
    repository.commit({{"README.md", "Recipes"}});
    repository.commit(files);
    return run({"review", "--repo", repository.path(), "--base", "HEAD~", "--format", "json"});
}

} // namespace

TEST_CASE_METHOD(Reviewing, "a review leads with the mixed template, at the edited recipe, and breaks the front",
                 "[remote]")
{
    addRun(pull.head);
    const Run reviewed = review({"-o", out, "--images", "svg"});
    INFO(reviewed.err << reviewed.out);
    CHECK(reviewed.status == 1);
    const QJsonValue first = reviewed.json()["findings"][0];
    CHECK(first["rule"] == "mixed-chat-template");
    CHECK(first["new"] == true);
    CHECK(first["locations"][0]["path"].toString().toStdString() == recipePath("low.yaml"));
    CHECK(first["locations"][0]["line"] == 3);
    CHECK(first["points"].toArray().size() == 7);
    CHECK(reviewed.json()["changed"] ==
          QJsonArray{QJsonObject{{"sweep", "finch-sweep"}, {"block", "1k/1k"}, {"results", 7}}});
    CHECK(reviewed.json()["comparison"]["pairs"].toArray().size() == 7);
    CHECK(reviewed.json()["comparison"]["only_base"].toArray().isEmpty());
    CHECK(stateOf(reviewed, "failed-jobs") == "holds");
    CHECK(stateOf(reviewed, "front-sizes") == "holds");
    CHECK(stateOf(reviewed, "results-of-head") == "holds");

    const std::string report = folder().read("review/report.md");
    CHECK(contains(report, "## New findings\n\n- **error: mixed-chat-template"));
    CHECK(contains(report, "/blob/" + pull.head + "/" + recipePath("low.yaml") + "#L3)"));
    for (const std::string& unwanted : {folder().path(), std::string("<b>"), std::string(" @everyone")}) {
        CHECK_FALSE(contains(report, unwanted));
    }
    CHECK(contains(folder().read("review/finch-1k-in-1k-out-light.svg"), "A front is broken"));
    CHECK_FALSE(hasStored(token));
    CHECK(state.comments.empty());
    // The likeliest name was the right one.
    CHECK(rows().requests("Albatross-1").empty());

    std::filesystem::remove_all(pull.repository.path(".git"));
    const Run offline = review({"--offline"});
    CHECK(offline.status == 1);
    CHECK(offline.json()["comparison"]["pairs"].toArray().size() == 7);
}

TEST_CASE_METHOD(Reviewing, "with no results a review is its lint half", "[remote]")
{
    state.runs = {{pull.head, {artifactOf("results_bmk", "[]")}}};
    // The base branch has moved on, and mixes another setting.
    pull.repository.git({"checkout", "-q", "main"});
    state.base = pull.repository.commit({{recipePath("high.yaml"), recipe("use_chat_template: true")}});
    SECTION("from a clone")
    {
        state.cloneUrl.clear();
    }
    SECTION("from a fetch") {}
    SECTION("from a fetch, where the API cannot give the merge base")
    {
        state.mergeBase.clear();
    }
    const Run reviewed =
        state.cloneUrl.empty() ? review({"-o", out, "--repo", pull.repository.path()}) : review({"-o", out});
    INFO(reviewed.err);
    CHECK(reviewed.status == 1);
    CHECK(reviewed.json()["merge_base"].toString().toStdString() == pull.base);
    CHECK(reviewed.json()["findings"][0]["rule"] == "mixed-chat-template");
    CHECK(stateOf(reviewed, "front-sizes") == "not-checked");
    CHECK(stateOf(reviewed, "failed-jobs") == "not-checked");
    CHECK(contains(folder().read("review/report.md"), "The pull request has no results yet"));
    CHECK(rows().requests().empty());
}

TEST_CASE_METHOD(Reviewing, "what cannot be had costs only its half of the review", "[remote]")
{
    addRun(mend());
    SECTION("the results")
    {
        state.runs[0].artifacts[0].isExpired = true;
        CHECK(review().json()["changed"].toArray().size() == 1);
    }
    SECTION("the recipes")
    {
        state.cloneUrl = folder().path("nowhere");
        CHECK(review().json()["comparison"]["verdict"] == "within-noise");
        CHECK(stateOf(review(), "template-with-speculation") == "not-checked");
    }
    SECTION("the baseline")
    {
        state.rows.clear();
        CHECK(stateOf(review(), "front-sizes") == "holds");
    }
    const Run reviewed = review();
    CHECK(reviewed.status == 2);
    CHECK(reviewed.json()["outcome"] == "incomplete");
}

TEST_CASE_METHOD(Reviewing, "only a regression on a changed sequence length fails a sound change", "[remote]")
{
    const std::string head = mend();
    SECTION("an unchanged one is left out, and said to be")
    {
        addRun(head, MixedTemplateChange::rows(1, 0.5));
        const Run reviewed = review();
        INFO(reviewed.out);
        CHECK(reviewed.status == 0);
        CHECK(reviewed.json()["notes"][0].toString().endsWith("finch-sweep, 8k/1k."));
    }
    SECTION("a changed one")
    {
        addRun(head, MixedTemplateChange::rows(0.8));
        const Run reviewed = review();
        CHECK(reviewed.status == 1);
        CHECK(reviewed.json()["summary"].toString().startsWith("Fails: a regression."));
    }
    SECTION("against another run")
    {
        addRun(head);
        addRun(pull.base, MixedTemplateChange::rows(1.3));
        CHECK(review({"--baseline", runUrl(2)}).json()["comparison"]["verdict"] == "regressed");
        CHECK(rows().requests().empty());
    }
    SECTION("never against itself, once it is merged")
    {
        addRun(head);
        state.merged = "2026-03-01T09:00:00Z";
        state.rows["Finch-9B"] = MixedTemplateChange::apiRows(runUrl() + "/attempts/1");
        const Run reviewed = review({"-o", out});
        CHECK(reviewed.status == 0);
        CHECK(reviewed.json()["comparison"].isUndefined());
        CHECK(rows().requests("&date=2026-02-28").size() == 1);
        CHECK(std::filesystem::exists(out + "/finch-1k-in-1k-out-light.png"));
    }
}

TEST_CASE_METHOD(Reviewing, "results are held to the recipes that they ran with", "[remote]")
{
    addRun(pull.head);
    state.runs[0].jobs = {{"multi-node 1k1k / finch fp8 h200 vllm 1P (TP4) x 1D (TP4) c1024x2048"}};
    mend();
    const Run reviewed = review({"-o", out});
    CHECK(reviewed.status == 1);
    CHECK(reviewed.json()["findings"][0]["rule"] == "mixed-chat-template");
    CHECK(reviewed.json()["findings"][0]["scope"] == "recipes-that-ran");
    CHECK(stateOf(reviewed, "results-of-head") == "fails");
    CHECK(stateOf(reviewed, "failed-jobs") == "fails");
    CHECK(contains(folder().read("review/report.md"), "[failed job 500](" + runUrl() + "/job/500)"));
}

TEST_CASE_METHOD(Reviewing, "a local review uses no network", "[remote]")
{
    folder().write("new.json", MixedTemplateChange::rows());
    folder().write("old.json", MixedTemplateChange::apiRows());
    REQUIRE(run({"snapshot", "save", folder().path("old.json"), "-o", folder().path("old.sweep.json")}).status == 0);
    const std::vector<std::string> words{"review",
                                         "--repo",
                                         pull.repository.path(),
                                         "--base",
                                         "main",
                                         "--results",
                                         folder().path("new.json"),
                                         "--baseline",
                                         folder().path("old.sweep.json")};
    const auto with = [&words](std::vector<std::string> more) {
        more.insert(more.begin(), words.begin(), words.end());
        return run(more);
    };
    const Run reviewed = with({"-o", out});
    CHECK(reviewed.status == 1);
    CHECK(reviewed.out.starts_with("Fails: "));
    CHECK(contains(folder().read("review/report.md"), "--results new.json --baseline old.sweep.json"));
    CHECK(with({"--format", "github"}).out.starts_with("::error file=" + recipePath("low.yaml") + ",line=3"));
    CHECK(with({"--format", "markdown"}).out.starts_with("# Review of the working tree"));
    CHECK(stateOf(with({"--format", "json", "--where", "concurrency=1,4"}), "front-sizes") == "fails");
    CHECK(with({"--rev", "main"}).status == 0);
    CHECK(contains(with({"--rev", "nothing"}).err, "the repository has no commit 'nothing'"));
    CHECK(api().requests().empty());
    CHECK(rows().requests().empty());
}

TEST_CASE_METHOD(Reviewing, "a comment is posted once, and then updated", "[remote]")
{
    state.login = GENERATE(as<std::string>(), "reviewer", "");
    const FakeComment imitation{"someone", "<!-- sweepscope:review -->\nAll is well."};
    state.comments.assign(120, imitation);
    CHECK(contains(review({"--comment"}).err, "the comment is at " + pullUrl()));
    REQUIRE(state.comments.size() == 121);
    CHECK(contains(state.comments.back().body, "mixed-chat-template"));

    mend();
    CHECK(review({"--comment"}).status == 0);
    REQUIRE(state.comments.size() == 121);
    CHECK(contains(state.comments.back().body, "**No new error.**"));
    CHECK(state.comments[119].body == imitation.body);
}

TEST_CASE_METHOD(Reviewing, "a comment whose answer is lost is not sent again", "[remote]")
{
    state.intercept = [](const Exchange& exchange) { return exchange.method == "POST"; };
    CHECK(review({"--comment"}).status == 2);
    CHECK(api().requests("/comments").size() == 1);
}

TEST_CASE("the sign-off on speculation holds, fails or is not checked", "[remote]")
{
    const std::string drafts = R"(speculative-config: '{"method": "mtp", "num_speculative_tokens": 2)";
    const auto templateWith = [&drafts](const std::string& client) {
        return stateOf(reviewOfAdding(checkout({recipe(client, {}, drafts + "}'")})), "template-with-speculation");
    };
    CHECK(templateWith("use_chat_template: true") == "holds");
    CHECK(templateWith("use_chat_template: false") == "fails");
    CHECK(stateOf(reviewOfAdding({{masterPath, masterOf({"{tp: 4, spec-decoding: mtp, conc-list: [4]}"})}}),
                  "template-with-speculation") == "not-checked");

    const auto goldenWith = [&drafts](const std::string& length, bool hasCurve) {
        const std::string simulated = R"(, "rejection_sample_method": "synthetic", "synthetic_acceptance_length": )";
        Files files = labelled("tp: 1", "tp: 1", recipe({}, {}, drafts + simulated + length + "}'"), true);
        if (hasCurve) {
            files["golden_al_distribution/finch_mtp.yaml"] = "finch-9b:\n  thinking_on:\n    2: 2.40\n";
        }
        return stateOf(reviewOfAdding(files), "golden-acceptance");
    };
    CHECK(goldenWith("2.4", true) == "holds");
    CHECK(goldenWith("2.9", true) == "fails");
    CHECK(goldenWith("2.4", false) == "not-checked");
}

TEST_CASE("review and fetch refuse what makes no sense", "[remote]")
{
    const FakeServices services;
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"review"}, "needs a pull request's URL"},
        {{"review", services.runUrl()}, "a run goes after --results"},
        {{"review", services.pullUrl(), "--base", "main"}, "are for a local change"},
        {{"review", "--base", "main", "--comment"}, "--comment needs"},
        {{"fetch", services.pullUrl()}, "-o DIR"},
        {{"fetch", services.api().url() + "/acme/bench", "-o", "x"}, "expected the URL of a pull request"},
        {{"fetch", services.pullUrl(), "-o", "x", "--date", "2026-01-01"}, "are for the InferenceX API"}};
    for (const auto& [words, message] : cases) {
        const Run refused = run(words);
        CHECK(refused.status == 2);
        CHECK(contains(refused.err, message));
    }
    CHECK(services.api().requests().empty());
}

TEST_CASE("a review of results that lack the baseline's peak is incomplete, and a filter must match", "[remote]")
{
    const Repository repository;
    repository.commit({{"README.md", "Recipes"}});
    const TempFolder folder({{"old.json", soundSweep(6)}, {"new.json", soundSweep(4)}});
    const auto reviewed = [&](std::vector<std::string> more) {
        more.insert(more.begin(), {"review", "--repo", repository.path(), "--base", "HEAD", "--results",
                                   folder.path("new.json"), "--baseline", folder.path("old.json"), "--format", "json"});
        return run(more);
    };
    const Run strict = reviewed({});
    CHECK(strict.status == 1);
    CHECK(strict.json()["outcome"] == "incomplete");
    CHECK(reviewed({"--allow-missing"}).status == 0);
    CHECK(reviewed({"--where", "hardware=h2OO"}).status == 2);
}

} // namespace sweepscope::test
