#include "tests/support/eval_fixtures.h"

#include <fmt/format.h>

namespace sweepscope::test {

std::string evalRow(double score, const Members& changes)
{
    return object({{"model_prefix", str("finch")},
                   {"hw", str("CLUSTER:H200-NV")},
                   {"framework", str("vllm")},
                   {"precision", str("fp8")},
                   {"spec_decoding", str("none")},
                   {"is_multinode", "false"},
                   {"tp", "4"},
                   {"ep", "4"},
                   {"prefill_tp", "4"},
                   {"decode_tp", "4"},
                   {"dp_attention", str("false")},
                   {"isl", "8192"},
                   {"conc", "64"},
                   {"task", str("gsm8k")},
                   {"em_strict", exact(score)},
                   {"score", exact(score)},
                   {"n_eff", "1319"}},
                  changes);
}

std::string apiEvalRow(double score, const std::string& date, const Members& changes)
{
    Members own = changes;
    own.insert({{"task", str("gsm8k")},
                {"date", str(date)},
                {"disagg", "true"},
                {"num_decode_gpu", "64"},
                {"isl", ""},
                {"osl", ""},
                {"run_url", str("https://example.invalid/runs/" + date)},
                {"metrics", object({{"em_strict", exact(score)}, {"em_strict_se", "0.006"}, {"n_eff", "1319"}})}});
    return apiRow(own);
}

std::string lmEvalResult(double score, const Members& changes)
{
    const std::string scores = object({{"alias", str("gsm8k")},
                                       {"exact_match,flexible-extract", exact(score + 0.01)},
                                       {"exact_match_stderr,flexible-extract", str("N/A")},
                                       {"exact_match,strict-match", exact(score)},
                                       {"exact_match_stderr,strict-match", "0.006"}});
    return object(
        {{"results", object({{"gsm8k", scores}})},
         {"versions", R"({"gsm8k": 3.0})"},
         {"n-shot", R"({"gsm8k": 5})"},
         {"n-samples", R"({"gsm8k": {"original": 1319, "effective": 1319}})"},
         {"config", R"({"model_args": "api_key=sk-hidden,model=acme/Finch-9B,base_url=http://x", "limit": null})"}},
        changes);
}

std::string lmEvalTable(double score, const std::string& limit)
{
    return fmt::format(
        "vllm (pretrained=acme/Finch-9B,dtype=auto), gen_kwargs: (None), limit: {}, num_fewshot: 5, batch_size: auto\n"
        "|Tasks|Version|     Filter     |n-shot|  Metric   |   |Value |   |Stderr|\n"
        "|-----|------:|----------------|-----:|-----------|---|-----:|---|-----:|\n"
        "|gsm8k|      3|flexible-extract|     5|exact_match|↑  |{:.4f}|±  |0.0050|\n"
        "|     |       |strict-match    |     5|exact_match|↑  |{:.4f}|±  |0.0060|\n\n",
        limit, score + 0.01, score);
}

std::string nvidiaLog(const std::vector<double>& watts)
{
    std::string log = "timestamp, index, power.draw [W], utilization.gpu [%]\n";
    for (int second = 43'080; second <= 43'260; ++second) {
        const bool isInTheRun = second >= 43'139 && second <= 43'201;
        for (std::size_t gpu = 0; gpu < watts.size(); ++gpu) {
            const bool isBusy = isInTheRun && watts[gpu] >= 100;
            log += fmt::format("2026/03/01 {:02}:{:02}:{:02}.25{}, {}, {:.2f} W, {} %\n", second / 3600,
                               second / 60 % 60, second % 60, gpu, gpu, isBusy ? watts[gpu] : 70, isBusy ? 95 : 0);
        }
    }
    return log;
}

std::string timedResult(Members changes)
{
    changes.emplace("duration", "60");
    return vllmResult(changes);
}

} // namespace sweepscope::test
