#include "core/readers/formats/eval_context.h"
#include "core/readers/formats/reader.h"
#include "core/support/text.h"

namespace sweepscope {

// What the GSM8K scripts of SGLang and vLLM print: "Accuracy: 0.950", and under it "Invalid: 0.000".

extern const Format gsm8kScriptFormat{.name = "gsm8k-script", .form = Format::Form::Printed};

void readPrintedAccuracy(FileReading& reading)
{
    constexpr std::string_view key = "Accuracy:";
    if (!contains(reading.text(), key)) {
        return;
    }
    EvalContext context(reading.text());
    LineReader lines(reading.text());
    while (const auto line = lines.next()) {
        const std::string seen = contains(line->text, key) ? std::string(trimmed(asSeen(line->text))) : "";
        const auto next = seen.starts_with(key) ? LineReader(lines).next() : std::nullopt;
        if (!next || !trimmed(asSeen(next->text)).starts_with("Invalid")) {
            continue;
        }
        const double score = parseNumber(trimmed(std::string_view(seen).substr(key.size()))).value_or(-1);
        if (!Range{0, 1}.holds(score)) {
            reading.report(line->number, "Accuracy should be a fraction from 0 to 1");
            continue;
        }
        Eval eval = context.evalAt(line->place());
        eval.task = Symbol("gsm8k");
        eval.scores = {{Symbol("accuracy"), score}};
        reading.add(std::move(eval), gsm8kScriptFormat, line->place());
    }
}

} // namespace sweepscope
