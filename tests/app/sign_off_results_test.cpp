#include "tests/support/catch.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/sign_off_fixtures.h"

namespace sweepscope::test {
namespace {

const std::string postedForm =
    "As a PR reviewer and CODEOWNER, I confirm:\n- [x] The sweep is [green](https://ci.example/1).\n"
    "- [ ] The draft is unchanged.\n";

/// At 8k/1k, with a mean TPOT that is the median.
std::string longRow(int concurrency, double speed = 1, Members changes = {})
{
    changes.insert({{"isl", "8192"},
                    {"mean_tpot", exact((0.01 + 0.0002 * concurrency) / speed)},
                    {"input_tput_per_gpu", ""},
                    {"output_tput_per_gpu", ""}});
    return soundRow(concurrency, speed, changes);
}

std::string longRows(const std::vector<int>& loads = {4, 8, 16, 32, 64}, double speed = 1, const Members& changes = {})
{
    std::vector<std::string> rows;
    rows.reserve(loads.size());
    for (const int concurrency : loads) {
        rows.push_back(longRow(concurrency, speed, changes));
    }
    return array(rows);
}

Files retunedCheckout(const std::string& loads = "4, 8, 16, 32, 64")
{
    return entered(inferencexCheckout(loads, {}, "--max-num-seqs 128"));
}

/// Of a local change, with results and a baseline as files.
SignedOff signOffWith(const Files& before, const Files& after, const Files& results, const Files& baseline,
                      std::vector<std::string> more = {})
{
    const TempFolder measured(results);
    const TempFolder published(baseline);
    for (const auto& [option, files, folder] :
         {std::tuple("--results", &results, &measured), std::tuple("--baseline", &baseline, &published)}) {
        if (!files->empty()) {
            more.insert(more.end(), {option, folder->path()});
        }
    }
    return signOffOfChange(before, after, more);
}

/// A pull request that retunes the sweep, with a sound run and a baseline in the API.
struct SigningOff : FakeServices {
    Repository repository;

    SigningOff()
    {
        Files files = inferencexCheckout();
        files[".github/CODEOWNERS"] = "* @acme/core\nbenchmarks/ @lark\nbenchmarks/single_node/ @Wren @tern\n";
        files["docs/PR_REVIEW_CHECKLIST.md"] =
            "- [ ] The sweep is [green](https://ci.example).\n- [ ] The draft is unchanged.\n"
            "- [ ] Evals pass.\n";
        state.base = state.mergeBase = repository.commit(files);
        state.commits = {repository.commit(retunedCheckout())};
        state.cloneUrl = repository.path();
        state.rows = {{"Finch-9B", array({soundApiRow(4, "2026-02-20")})}};
        state.evals = array({publishedEval(0.95, "2026-02-20")});
        state.runs = {
            {state.commits.back(),
             {artifactOf("results_bmk", longRows()), artifactOf("eval_results_all", array({collectedEval(0.948)}))},
             {{"single-node 8k1k / / p1 | finch fp8 h200 vllm TP4/EP4 c64", "success"},
              {"eval / / p1 | finch fp8 h200 vllm TP4/EP4 c64 | eval-only", "success"},
              {"collect-evals / collect-evals", "success"}}}};
    }

    FakeRun& sweep() { return state.runs.front(); }

    SignedOff review(std::vector<std::string> more = {}) const
    {
        more.insert(more.begin(), {"review", pullUrl(), "--timeout", "5", "--refresh", "--format", "json"});
        return {run(more)};
    }
};

} // namespace

TEST_CASE_METHOD(SigningOff, "a sound pull request gets a checklist that is ready to post", "[remote]")
{
    state.reviews = {
        {"wren",
         postedForm + "See https://recipes.vllm.ai/acme/Finch_*9B*. Thanks @all, [home](https://recipes.vllm.ai/)"}};
    state.comments = {{"tern", "Looks good.\r\n/use 1\r\n"}};
    state.permissions = {{"tern", "write"}};
    const SignedOff reviewed = review({"-o", folder().path("out"), "--images", "svg"});
    INFO(reviewed.run.err << reviewed.run.out);
    CHECK(reviewed.run.status == 0);
    for (const char* id : {"signer-owns-paths", "sweep-succeeded", "failed-jobs", "results-of-head", "curves-measured",
                           "curves-evaluated", "evals-on-image", "evals-meet-bar", "reuse-command", "front-sizes"}) {
        INFO(id);
        CHECK(reviewed.state(id) == "holds");
    }
    CHECK(reviewed.detail("form-ticked") ==
          "wren has ticked 1 of the 3 items in the merge base's form; not found: 3; not ticked: 2.");
    const std::string report = folder().read("out/report.md");
    CHECK(contains(report, "\n- [x] **4. Someone with write access has named the run to publish (advisory): holds.** "
                           "tern has named run 1.\n"));
    CHECK(contains(report, "and agrees: open.** Linked, but not read: recipes.vllm.ai/acme/Finch\\_\\*9B\\*.\n"));
    CHECK(contains(report, "\n- [ ] **form. "));
    // Posted, these words would start InferenceX's own verification.
    CHECK_FALSE(contains(report, "As a PR reviewer"));
}

TEST_CASE_METHOD(SigningOff, "only an owner by the last matching line can sign", "[remote]")
{
    state.comments = {{"wren", "> " + postedForm}, {"helper[bot]", postedForm}};
    CHECK(review().state("signer-owns-paths") == "open");
    state.comments = {{"lark", postedForm}};
    CHECK(review().detail("signer-owns-paths") == "lark signed, but wren, tern may sign for finch_fp8_h200.sh.");
    CHECK(review().state("signer-owns-paths") == "fails");

    state.intercept = [](const Exchange& exchange) {
        const bool isRefused = contains(exchange.path, "/reviews");
        if (isRefused) {
            exchange.answer(403, "{}");
        }
        return isRefused;
    };
    const SignedOff blind = review();
    CHECK(blind.state("signer-owns-paths") == "not-checked");
    CHECK(blind.state("reuse-command") == "not-checked");
    CHECK(blind.run.status == 0);
}

TEST_CASE_METHOD(SigningOff, "the run to publish is named on a line of its own, by someone who may write", "[remote]")
{
    state.permissions = {{"tern", "admin"}, {"guest", "read"}};
    const std::vector<std::pair<std::vector<FakeComment>, std::string>> cases{
        {{{"tern", "Please /use 1"}, {"tern", "/use"}, {"guest", "/use 1"}}, "fails"},
        {{{"tern", "/reuse-sweep-run"}, {"guest", "/use 2"}}, "holds"},
        {{{"tern", "/use 1"}, {"tern", "/use 2"}}, "open"},
        {{{"stranger", "/use 1"}}, "not-checked"}};
    for (const auto& [comments, expected] : cases) {
        state.comments = comments;
        CHECK(review().state("reuse-command") == expected);
    }
}

TEST_CASE_METHOD(SigningOff, "a changed curve without an eval fails the review, unless one may yet come", "[remote]")
{
    const FakeArtifact evals = sweep().artifacts.back();
    sweep().artifacts.pop_back();
    sweep().jobs[1].conclusion = "skipped";
    SECTION("the run has ended")
    {
        const SignedOff reviewed = review();
        CHECK(reviewed.state("curves-evaluated") == "fails");
        CHECK(reviewed.state("sweep-succeeded") == "fails");
        CHECK(reviewed.run.json()["outcome"] == "fails");
        CHECK(reviewed.run.status == 1);
        CHECK(review({"--allow-missing"}).run.status == 0);
    }
    SECTION("its eval is of another precision, or broke")
    {
        sweep().artifacts.push_back(
            artifactOf("eval_results_all",
                       array({collectedEval(0.95, {{"precision", str("fp4")}}), collectedEval(0, {{"n_eff", "0"}})})));
        CHECK(review().state("curves-evaluated") == "fails");
    }
    SECTION("the run is going, or its evals have expired")
    {
        if (GENERATE(true, false)) {
            sweep().conclusion.clear();
        } else {
            sweep().artifacts.emplace_back(evals).isExpired = true;
        }
        const SignedOff reviewed = review();
        CHECK(reviewed.state("curves-evaluated") == "not-checked");
        CHECK(reviewed.run.status == 0);
    }
}

TEST_CASE_METHOD(SigningOff, "an eval is held to the newest published one that is not its own", "[remote]")
{
    sweep().artifacts.back() = artifactOf("eval_results_all", array({collectedEval(0.91)}));
    const std::string own = publishedEval(0.91, "2026-03-01", {{"run_url", str(runUrl())}});
    SECTION("of its deployment")
    {
        state.evals = array({own, publishedEval(0.95, "2026-02-20"), publishedEval(0.90, "2026-01-05")});
        const SignedOff reviewed = review();
        CHECK(reviewed.state("evals-meet-bar") == "fails");
        CHECK(reviewed.run.status == 1);
        CHECK(review({"--baseline-date", "2026-02-01"}).state("evals-meet-bar") == "holds");
    }
    SECTION("or else of its model and precision")
    {
        state.evals = array({own, publishedEval(0.95, "2026-02-20", {{"hardware", str("b200")}})});
        CHECK(review().state("evals-meet-bar") == "fails");
    }
    SECTION("and to none where the API has no such route")
    {
        state.evals.clear();
        const SignedOff reviewed = review();
        CHECK(reviewed.state("evals-meet-bar") == "not-checked");
        CHECK(reviewed.run.status == 0);
        CHECK(contains(reviewed.run.out, "The API's evals were not fetched"));
    }
}

TEST_CASE_METHOD(SigningOff, "a run of evals alone is reviewed, and is enough only if the changelog says so",
                 "[remote]")
{
    sweep().artifacts = {evalOfJob("eval_finch_h200-0", 0.948)};
    sweep().jobs.front().conclusion = "skipped";
    const SignedOff unasked = review();
    CHECK(unasked.state("evals-meet-bar") == "holds");
    CHECK(unasked.state("curves-measured") == "fails");

    Files files = retunedCheckout();
    files[changelogPath] += "  evals-only: true\n";
    state.commits = {repository.commit(files)};
    sweep().commit = state.commits.back();
    const SignedOff asked = review({"-o", folder().path("out")});
    CHECK(asked.state("sweep-succeeded") == "open");
    CHECK(asked.run.status == 0);
}

TEST_CASE_METHOD(SigningOff, "a review applies the checkout's floors, and says how to repeat its limits", "[remote]")
{
    const std::vector<std::string> options{"--where", "ttft_p50_ms<2000",   "--price",  "rented",
                                           "-o",      folder().path("out"), "--images", "svg"};
    CHECK(review(options).state("front-sizes") == "holds");
    CHECK(contains(folder().read("out/report.md"), "--where 'ttft_p50_ms<2000' --price rented"));

    state.commits = {repository.commit({{"utils/evals/thresholds.yaml", "default: {gsm8k: 0.96}\n"}})};
    sweep().commit = state.commits.back();
    const SignedOff reviewed = review();
    CHECK(reviewed.detail("evals-meet-bar").ends_with("is below its floor."));
    CHECK(reviewed.run.status == 1);
}

TEST_CASE_METHOD(SigningOff, "a run vouches only for a commit of the pull request, and for its image", "[remote]")
{
    SECTION("the image was bumped since")
    {
        state.commits.push_back(repository.commit(editing(retunedCheckout(), masterPath, "v1.2.3", "v1.3.0")));
        const SignedOff reviewed = review();
        CHECK(reviewed.state("sweep-succeeded") == "holds");
        CHECK(reviewed.state("evals-on-image") == "fails");
    }
    SECTION("its commit was rebased away")
    {
        sweep().commit = std::string(40, 'c');
        CHECK(review({"--results", runUrl()}).state("sweep-succeeded") == "fails");
    }
    SECTION("only the canary ran")
    {
        sweep().jobs.front().name = "canary / / p1 | finch fp8 h200 vllm TP4/EP4 c4";
        CHECK(review().state("sweep-succeeded") != "holds");
    }
}

TEST_CASE("a changed curve without a result fails, but not one whose settings stay", "[remote]")
{
    const Files results{{"rows.json", longRows()}, {"agg_eval_all.json", array({collectedEval(0.95)})}};
    const std::string shortPrompts =
        "    - isl: 1024\n      osl: 1024\n      search-space:\n      - {tp: 4, ep: 4, conc-list: [4]}\n";
    Files before = inferencexCheckout();
    before[masterPath] += shortPrompts;
    Files after = retunedCheckout();
    after[masterPath] += shortPrompts;
    const SignedOff unmeasured = signOffWith(before, after, results, {});
    CHECK(unmeasured.detail("curves-measured") == "finch-sweep, 1k/1k has no result.");
    CHECK(unmeasured.run.status == 1);
    // The score is the deployment's, whatever its workload.
    CHECK(unmeasured.state("curves-evaluated") == "holds");

    after[scriptPath] = inferencexCheckout("4", "[ $ISL -gt 1024 ] && MORE='--max-num-seqs 128'", "$MORE")[scriptPath];
    // The changelog has the whole sweep run again.
    CHECK(signOffWith(before, after, results, {}).state("curves-measured") == "fails");
    after[changelogPath] = firstEntry;
    const SignedOff untouched = signOffWith(before, after, results, {});
    CHECK(untouched.state("curves-measured") == "not-checked");
    CHECK(untouched.run.status == 0);
}

TEST_CASE("a curve that only a shared script reaches needs no result, and its older faults fail nothing", "[remote]")
{
    const std::string shared = "benchmarks/single_node/fixed_seq_len/shared.sh";
    Files before = inferencexCheckout("4, 8, 16, 32, 64", R"(source "$(dirname "$0")/shared.sh")");
    before[shared] = "export ENGINE_LOG=info\n";
    before[replaced(scriptPath, "h200", "h100")] = before[scriptPath];
    before[masterPath] +=
        replaced(replaced(replaced(before[masterPath], "h200", "h100"), "finch-sweep", "bystander"), "vllm/", "acme/");
    const SignedOff reviewed =
        signOffWith(before, entered(editing(before, shared, "info", "error")),
                    {{"rows.json", longRows()}, {"agg_eval_all.json", array({collectedEval(0.95)})}}, {});
    CHECK(reviewed.detail("curves-measured").starts_with("bystander, 8k/1k has no result, but only a shared script"));
    CHECK(reviewed.state("upstream-image") == "open");
    CHECK(reviewed.run.status == 0);
}

TEST_CASE("no eval is missed where InferenceX runs none, or in a repository that has none", "[remote]")
{
    const auto atShortPrompts = [](const Files& files) { return editing(files, masterPath, "8192", "1024"); };
    const SignedOff shortOnly = signOffWith(atShortPrompts(inferencexCheckout()), atShortPrompts(retunedCheckout()),
                                            {{"rows.json", longRows({4, 8, 16, 32, 64}, 1, {{"isl", "1024"}})}}, {});
    CHECK(shortOnly.state("curves-evaluated") == "not-checked");
    CHECK(shortOnly.run.status == 0);

    Files elsewhere = retunedCheckout();
    elsewhere[".sweepscope.yaml"] = "sign-off: false\n";
    const Files rows{{"rows.json", longRows()}};
    const SignedOff without = signOffWith(inferencexCheckout(), elsewhere, rows, rows);
    CHECK(without.state("curves-evaluated") == "absent");
    CHECK(without.run.status == 0);
    const Files evaluated{{"rows.json", longRows()}, {"agg_eval_all.json", array({collectedEval(0.95)})}};
    CHECK(signOffWith(inferencexCheckout(), elsewhere, rows, evaluated).state("curves-evaluated") == "fails");
}

TEST_CASE("an agentic front pools the methods of speculation, and is counted at P90", "[remote]")
{
    const auto frontWith = [](double slowestTail) {
        std::vector<std::string> rows;
        for (int i = 1; i <= 5; ++i) {
            const double tail = i == 1 ? slowestTail : 20.0 * i;
            rows.push_back(apiRow(
                {{"benchmark_type", str("agentic_traces")},
                 {"isl", "null"},
                 {"osl", "null"},
                 {"conc", std::to_string(i)},
                 {"spec_method", str(i < 3 ? "mtp" : "none")}},
                {{"tput_per_gpu", exact(1000.0 * i)}, {"median_e2el", exact(10.0 * i)}, {"p90_e2el", exact(tail)}}));
        }
        return signOffWith(inferencexCheckout(), {{"README.md", "Recipes"}}, {{"rows.json", array(rows)}}, {});
    };
    CHECK(frontWith(20).state("front-sizes") == "holds");
    CHECK(frontWith(50).detail("front-sizes").ends_with(" has 4."));
}

TEST_CASE("an append-only change counts the points that it is appended to", "[remote]")
{
    const Files after = entered(inferencexCheckout("4, 8, 16, 32, 64, 128"), "More", "  append-only: true\n");
    const Files results{{"rows.json", longRows({128})}};
    CHECK(signOffWith(inferencexCheckout(), after, results, {{"rows.json", longRows()}})
              .detail("front-sizes")
              .ends_with(" has 6."));
    CHECK(signOffWith(inferencexCheckout(), after, results, {}).state("front-sizes") == "not-checked");
}

TEST_CASE("a removed point must be off the front, or covered by the head", "[remote]")
{
    const auto removing = [](const std::string& loads, const std::string& rows, const std::string& older = longRows()) {
        const Files after = rows.empty() ? inferencexCheckout(loads) : retunedCheckout(loads);
        return signOffWith(inferencexCheckout(), after, rows.empty() ? Files() : Files{{"rows.json", rows}},
                           {{"rows.json", older}});
    };
    const char* id = "removed-points-covered";
    CHECK(removing("4, 8, 16, 32", longRows({4, 8, 16, 32})).state(id) == "fails");
    CHECK(removing("4, 8, 16, 32", longRows({4, 8, 16, 32}, 1.5)).state(id) == "holds");
    CHECK(removing("4, 8, 32, 64", longRows({4, 8, 32, 64}, 1.02)).detail(id) ==
          "TP4 EP4 at concurrency 16 of finch-sweep, 8k/1k is covered.");
    CHECK(removing("4, 8, 16, 32", longRows({4, 8, 16, 32}), longRows({4, 8})).state(id) == "not-checked");

    // A change that only removes a point needs no run.
    CHECK(removing("4, 8, 16, 32", "").state(id) == "fails");
    const std::string slowPeak = array({longRow(4), longRow(8), longRow(16), longRow(32), longRow(64, 0.5)});
    CHECK(removing("4, 8, 16, 32", "", slowPeak).detail(id).ends_with("was not on the front."));

    const SignedOff renamed =
        signOffOfChange(inferencexCheckout(), editing(inferencexCheckout(), masterPath, "finch-sweep", "finch-h200"));
    CHECK(renamed.detail(id) == "No point is removed.");
}

TEST_CASE("a retuned point may be a tenth worse on each of the dashboard's axes", "[remote]")
{
    const auto retuning = [](const Members& changes, const std::vector<int>& loads = {4, 8, 16, 32, 64}) {
        return signOffWith(inferencexCheckout(), retunedCheckout(), {{"rows.json", longRows(loads, 1, changes)}},
                           {{"rows.json", longRows()}});
    };
    const char* id = "retuned-points-hold";
    CHECK(retuning({{"median_ttft", "0.22"}}).state(id) == "holds");
    const SignedOff slower = retuning({{"median_ttft", "0.23"}});
    CHECK(slower.state(id) == "fails");
    CHECK(slower.fact(id)["evidence"][0].toString().endsWith("+15.0%"));
    CHECK(retuning({{"median_ttft", ""}}).state(id) == "not-checked");
    CHECK(retuning({}, {4, 8}).detail(id) == "2 of 5 retuned points are compared with a baseline.");
}

} // namespace sweepscope::test
