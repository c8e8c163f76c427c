#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

namespace sweepscope::test {
namespace {

std::string ofScript(const std::string& text)
{
    return findingsIn(Files{{"bench.sh", text}});
}

const std::string bench = "\nvllm bench serve --model acme/Finch-9B ";

const std::string deployment = R"(apiVersion: v1
kind: ConfigMap
metadata: {name: engine}
data:
  decode.yaml: |
    tensor_parallel_size: 2
    max_seq_len: 4096
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata: {name: finch}
spec:
  services:
    Frontend: {componentType: frontend}
    Prefill:
      subComponentType: prefill
      replicas: 2
      resources: {limits: {gpu: "1"}}
      extraPodSpec: {mainContainer: {command: [python3, -m, dynamo.trtllm], args: [--model-path, acme/Finch-9B]}}
    Decode:
      resources: {limits: {gpu: "2"}}
      extraPodSpec:
        volumes: [{configMap: {name: engine}}]
        mainContainer:
          command: [/bin/sh, -c]
          args: ['python3 -m dynamo.trtllm --model-path acme/Finch-9B --extra-engine-args "$ARGS"']
          env: [{name: ARGS, value: /configs/decode.yaml}]
)";

const std::string benchmarkJob = R"(apiVersion: batch/v1
kind: Job
spec:
  template:
    spec:
      containers:
      - command:
        - bash
        - -c
        - |
          aiperf profile -m $MODEL --isl 9000 --osl 1 --artifact-dir /warmup
          aiperf profile -m $MODEL -u http://finch-frontend:8000 \
            --isl $ISL --osl 1000 --concurrency $((4 * DEPLOYMENT_GPU_COUNT)) --request-count 80
        env:
        - {name: MODEL, value: acme/Finch-9B}
        - {name: ISL, value: "3000"}
        - {name: DEPLOYMENT_GPU_COUNT, value: "4"}
)";

std::string ofDynamo(std::string_view from, std::string_view to)
{
    return findingsIn(Files{{"finch/deploy.yaml", replaced(deployment, from, to)},
                            {"finch/perf.yaml", replaced(benchmarkJob, from, to)}});
}

} // namespace

TEST_CASE("each client is read with its own flags and defaults", "[core]")
{
    const std::string server = "vllm serve acme/Finch-9B --max-model-len 2000 &";
    CHECK(ofScript(server + bench).empty());
    CHECK(ofScript(server + bench + "--random-input 1900") == "error context-too-short");
    CHECK(ofScript(server + bench + "--dataset-name sharegpt --random-input-len 1900").empty());
    CHECK(ofScript(server + "\npython -m sglang.bench_serving --dataset-name random") == "error context-too-short");
    CHECK(ofScript(server + "\naiperf profile --isl 1900 --output-tokens-mean 200") == "error context-too-short");
    CHECK(ofScript(bench + "--max-concurrency 2048") == "error too-few-prompts");
    CHECK(ofScript(bench + "--max-concurrency 16 --num-prompt 8") == "error too-few-prompts");
    CHECK(ofScript("# Warm up" + bench + "--max-concurrency 16 --num-prompts 8" + bench + "--max-concurrency 16")
              .empty());
    CHECK(ofScript("# Warm up" + bench + bench + "--max-concurrency 16 --num-prompts 8") == "error too-few-prompts");
    CHECK(ofScript("vllm serve acme/Finch-27B &" + bench) == "warning checkpoint-mismatch");
    CHECK(ofScript("vllm serve acme/Finch-27B --served-model-name acme/Finch-9B &" + bench).empty());
}

TEST_CASE("the longest request counts its prefix, its spread and its dataset's own flags", "[core]")
{
    const auto within = [](const std::string& limit, const std::string& flags) {
        return ofScript("vllm serve acme/Finch-9B --max-model-len " + limit + " &" + bench + flags).empty();
    };
    CHECK(within("2K", "--random-input-len 1920"));
    CHECK_FALSE(within("2k", "--random-input-len 1920"));
    CHECK(within("2000", "--random-prefix-len 848"));
    CHECK_FALSE(within("2000", "--random-prefix-len 849"));
    CHECK(within("1728", "--random-range-ratio 0.5"));
    CHECK_FALSE(within("1727", "--random-range-ratio 0.5"));
    CHECK_FALSE(within("2000", "--dataset-name sonnet --sonnet-input-len 1900 --sonnet-output-len 101"));
    CHECK(within("2000", "--sonnet-input-len 9000"));
    CHECK(ofScript("docker run --gpus all vllm/vllm-openai:v0.9.0 --max-model-len 512" + bench) ==
          "error context-too-short");
    CHECK(linted({{"bench.sh", "vllm serve acme/Finch-9B --max-model-len $(probe) &" + bench}}).coverage().partly == 1);
}

TEST_CASE("a default that is written, a cap at a rate and an adapter raise no alarm", "[core]")
{
    const std::string second = bench + "--max-concurrency 8 ";
    CHECK(ofScript(bench + "--max-concurrency 4" + second + "--burstiness 1.0 --endpoint /v1/completions").empty());
    CHECK_THAT(linted({{"bench.sh", bench + "--max-concurrency 4" + second + "--burstiness 2"}}).findings.at(0).message,
               holds("--burstiness is 2 in"));
    CHECK(ofScript(bench + "--max-concurrency 1024 --num-prompts 100 --request-rate 1").empty());
    CHECK(ofScript("vllm serve acme/Wren-1B --enable-lora --lora-modules acme/Finch-9B=/a &" + bench).empty());
}

TEST_CASE("a script that cannot be parsed for a no-break space says so", "[core]")
{
    CHECK_THAT(linted({{"bench.sh", "for\u00A0c in 1; do" + bench + "\ndone"}}).unchecked.at(0).reason,
               holds("line 1 has a no-break space"));
}

TEST_CASE("the name of a result is a label", "[core]")
{
    const auto loop = [](const std::string& concurrency) {
        return ofScript("for c in 1 8; do" + bench + "--max-concurrency " + concurrency +
                        " --result-filename out/conc$c.json; done");
    };
    CHECK(loop("$c").empty());
    CHECK(loop("8") == "warning label-mismatch");
}

TEST_CASE("random in a name is the dataset only at its end or before a size", "[core]")
{
    const auto named = [](const std::string& name) {
        return findingsIn(Files{{name + ".sh", bench + "--dataset-name sharegpt"}});
    };
    CHECK(named("bench_random") == "warning label-mismatch");
    CHECK(named("random_tp1") == "warning label-mismatch");
    CHECK(named("random_routing").empty());
}

TEST_CASE("a model's size is held against a name", "[core]")
{
    const auto fits = [](const std::string& name, const std::string& model) {
        return findingsIn(Files{{name + ".sh", "#!/bin/sh\nvllm serve acme/" + model}}).empty();
    };
    CHECK_FALSE(fits("finch70B", "Finch-9B"));
    CHECK_FALSE(fits("finch-9b", "Finch-19B"));
    for (const auto& [name, model] : {std::pair("finch9B", "Finch-9B"),
                                      {"finch332b", "Finch3-32B"},
                                      {"finch-0_6b", "Finch-0.6B"},
                                      {"finch-a3b", "Finch-30B-A3B"},
                                      {"finch-109b", "Finch-17B-16E"},
                                      {"finch-671b", "Finch-R1"}}) {
        CAPTURE(name);
        CHECK(fits(name, model));
    }
}

TEST_CASE("calls of one workload are a curve, unless they repeat a load to compare something", "[core]")
{
    const std::string odd = bench + "--backend openai-chat --max-concurrency 4";
    CHECK(ofScript(odd + bench + "--backend openai-chat --max-concurrency 8 --seed 2 --request-rate 3").empty());
    CHECK(ofScript(odd + bench + "--max-concurrency 8").starts_with("error mixed-chat-template"));
    CHECK(ofScript(odd + bench + "--max-concurrency 4").empty());
    CHECK(ofScript(odd + bench + "--max-concurrency 8 --random-input-len 64").empty());
    CHECK(findingsIn(Files{{"c4.sh", odd}, {"c8.sh", bench + "--max-concurrency 8"}})
              .starts_with("error mixed-chat-template"));
    CHECK(findingsIn(Files{{"chat.sh", odd}, {"raw.sh", bench + "--max-concurrency 8"}}).empty());
}

TEST_CASE("a call is judged with the server that runs then, in whichever script", "[core]")
{
    const std::string longInput = bench + "--random-input-len 8000";
    CHECK(ofScript("vllm serve acme/Finch-9B --max-model-len 2000 &" + bench +
                   "\nvllm serve acme/Finch-9B --max-model-len 9000 &" + longInput)
              .empty());
    CHECK(findingsIn(Files{{"serve.sh", "vllm serve acme/Finch-9B --max-model-len 2000"}, {"bench.sh", longInput}}) ==
          "error context-too-short");
    const LintReport report =
        linted({{"all.sh", "for c in 4 64; do ./one.sh --conc $c; done"},
                {"one.sh", "C=1; while [ $# -gt 0 ]; do case $1 in --conc) C=$2; shift 2;; esac; done" + bench +
                               "--max-concurrency $C --num-prompts 10"}});
    CHECK(findingsIn(report) == "error too-few-prompts");
    CHECK(report.sweepCount() == 1);
    CHECK(report.coverage().points() == 2);
}

TEST_CASE("a serving test's name is its label", "[core]")
{
    const auto findings = [](const std::string& name) {
        return findingsIn(
            Files{{"serving-tests.json",
                   R"({"defaults": {"qps_list": [1, "inf"], "server_parameters": {"tensor_parallel_size": 4}},
            "tests": [{"test_name": ")" +
                       name + R"(", "client_parameters": {"random-input-len": 5250, "random_output_len": 200}}]})"}});
    };
    CHECK(findings("finch_tp4_random_in5k_out200").empty());
    CHECK(findings(R"(\ud83d\ude80_tp2)") == "error topology-mismatch");
    CHECK(findings("finch_tp2") == "error topology-mismatch");
    CHECK(findings("finch_random_128_200") == "error seq-len-mismatch");
    CHECK(findings("finch_sharegpt") == "error label-mismatch");
}

TEST_CASE("a Dynamo deployment is read with its ConfigMaps and its job", "[core]")
{
    CHECK(ofDynamo("nothing", "").empty());
    CHECK(ofDynamo("\"3000\"", "\"3500\"") == "error context-too-short");
    CHECK(ofDynamo("replicas: 2", "replicas: 4") == "error gpu-count-mismatch");
    CHECK(ofDynamo("parallel_size: 2", "parallel_size: 4") == "error gpu-count-mismatch");
    CHECK(ofDynamo("value: acme/Finch-9B", "value: acme/Finch-27B") == "error checkpoint-mismatch");
    CHECK(ofDynamo("count 80", "count 8") == "error too-few-prompts");
    CHECK(ofDynamo("--isl $ISL", "--isl 1000") == "error seq-len-mismatch");
    CHECK(ofDynamo("finch-frontend", "wren-frontend") == "error label-mismatch");
    CHECK(ofDynamo("path, acme/Finch-9B", "path, acme/Finch-1B") == "error checkpoint-mismatch");
    const std::string twoImages = replaced(replaced(deployment, "{command: [py", "{image: 'a/b:1.0', command: [py"),
                                           "command: [/bin", "image: 'a/b:1.1'\n          command: [/bin");
    CHECK(findingsIn(Files{{"deploy.yaml", twoImages}}) == "error mixed-engine-version");
    const LintReport named = linted({{"deploy.yaml", deployment}, {"perf.yaml", benchmarkJob}}, "perf.yaml");
    CHECK(describe(named.coverage()) == "1 point: 1 checked, 0 partly checked, 0 unchecked");
}

TEST_CASE("Dynamo's later schema is read too", "[core]")
{
    const std::string text = R"yaml(apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata: {name: finch-h200}
spec:
  components:
  - type: worker
    multinode: {nodeCount: 2}
    podTemplate:
      spec:
        nodeSelector: {nvidia.com/gpu.product: NVIDIA-H200}
        containers:
        - command: [python3, -m, dynamo.vllm, --tensor-parallel-size=$(TP)]
          env: [{name: TP, value: "16"}]
          resources: {limits: {nvidia.com/gpu: 8}}
)yaml";
    CHECK(findingsIn(Files{{"deploy.yaml", text}}).empty());
    CHECK(findingsIn(Files{{"deploy.yaml", replaced(text, "\"16\"", "\"8\"")}}) == "error gpu-count-mismatch");
    CHECK(findingsIn(Files{{"deploy.yaml", replaced(text, "NVIDIA-H200", "NVIDIA-B200")}}) == "warning label-mismatch");
}

TEST_CASE("loose recipes are a curve within their folder, unless they measure accuracy", "[core]")
{
    const std::string on = recipe("isl: 1024\nosl: 1024");
    const std::string off = recipe("isl: 1024\nosl: 1024", "enable-prefix-caching: false");
    const std::string model = "model: {path: finch, precision: fp8}\n";
    CHECK(findingsIn(Files{{"x/a.yaml", model + on}, {"x/b.yaml", model + off}}) == "warning mixed-prefix-caching");
    CHECK(findingsIn(Files{{"a.yaml", model + on}, {"b.yaml", model + off + "frontend: {type: vllm}"}}).empty());
    CHECK(findingsIn(Files{{"on/a.yaml", model + on}, {"off/b.yaml", model + off}}).empty());
    CHECK(findingsIn(
              Files{{"x/a.yaml", replaced(on, "sa-bench", "gsm8k")}, {"x/b.yaml", replaced(off, "sa-bench", "gsm8k")}})
              .empty());
    CHECK(findingsIn(Files{{"fp8/1k1k/stp/kv-bf16.yaml", model + on}}).empty());
    CHECK(findingsIn(Files{{"fp4/8k1k/mtp.yaml", model + on}}) ==
          "warning seq-len-mismatch, warning speculation-mismatch, warning label-mismatch");
    CHECK(findingsIn(Files{{"fp4_vs_bf16/a.yaml", model + on}}).empty());
}

} // namespace sweepscope::test
