#include "features/endpoints/loop_box.h"

#include <random>

namespace trainyard {

std::string crossRows(unsigned seed, int count)
{
    std::mt19937 random(seed);
    std::string text = "id,a,b,y\n";
    for (int row = 0; row < count; ++row) {
        const double a = static_cast<double>(random() % 100'000) / 1e5;
        const double b = static_cast<double>(random() % 100'000) / 1e5;
        text += phrase("r%1-%2,%3,%4,%5\n", seed, row, a, b, (a > 0.4) != (b > 0.7) ? "yes" : "no");
    }
    return text;
}

std::string loopPipeline(const std::string& gate, const std::string& more)
{
    return phrase(R"(
params: {depth: 1}
steps:
  load: {uses: table.read, with: {path: data.csv}}
  split: {uses: table.split, inputs: {table: load.table}, with: {key: [id]}}
  train: {uses: train.trees, inputs: {train: split.train}, with: {target: y, ignore: [id], rounds: 20, max_depth: "${{ params.depth }}"}}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  gate: {uses: model.gate, inputs: {evaluation: evaluate.evaluation}, with: {%1}}
  register: {uses: model.register, inputs: {model: train.model, evaluation: gate.evaluation}, with: {name: m, aliases: [champion]}}
  %2
)",
                  gate, more);
}

std::string loopClient(const std::string& lines)
{
    return R"py(
import collections, random, subprocess
random.seed(sum(v["requests"] for v in call(path="/status")[1]["versions"]))
def ask(count, flipped=0, **more):
    asked = []
    for _ in range(count):
        a, b = random.random(), random.random()
        truth = ((a > 0.4) != (b > 0.7)) != (random.random() < flipped)
        asked.append((predict([{"a": a, "b": b}], **more), "yes" if truth else "no"))
    return asked
def label(asked):
    open("labels.csv", "w").write("id,label\n" + "".join(f"{answer['id']},{truth}\n" for answer, truth in asked))
    subprocess.run([sys.argv[3], "endpoints", "label", URL.path.split("/")[-1].split(":")[0], "labels.csv"], check=True, capture_output=True)
    return len(asked)
def shares(count):
    return collections.Counter(answer["modelVersionId"] for answer, _ in ask(count))
)py" + lines;
}

} // namespace trainyard
