#pragma once

#include "support/sandbox.h"

#include <random>

namespace trainyard {

// `usage` and `calls` decide `churn`, except in the west, where only `tenure` does. `noise` decides nothing.
// Each household has four customers. The same number is always the same customer.
inline std::string customersCsv(int first, int count)
{
    std::string csv = "id,household,region,usage,calls,tenure,noise,spend,churn\n";
    for (int id = first; id < first + count; ++id) {
        std::mt19937 random(static_cast<unsigned>(id));
        std::normal_distribution<double> normal;
        const auto draw = [&] { return std::round(normal(random) * 1000) / 1000; };
        const double usage = draw(), calls = draw(), tenure = draw(), noise = draw();
        const std::string region = std::array{"north", "south", "east", "west"}.at(random() % 4);
        const double risk = (region == "west" ? 2.5 * tenure : 2 * usage + 1.5 * calls) + draw() * 0.6;
        csv += phrase("%1,%2,%3,%4,%5,%6,%7,%8,%9\n", id, id / 4, region, usage, calls, tenure, noise,
                      roundedText(50 + 10 * usage + 5 * calls + draw()), risk > 0.5 ? "yes" : "no");
    }
    return csv;
}

// Trains trees on the parameter `features`. `gate` and `split` are more of those steps' parameters.
inline std::string customersPipeline(const std::string& gate = "require: [accuracy > 0]",
                                     const std::string& split = "")
{
    return phrase(R"(
params: {data: customers.csv, features: [usage], seed: 1, target: churn, name: churn}
steps:
  load: {uses: table.read, with: {path: "${{ params.data }}"}}
  split: {uses: table.split, inputs: {table: load.table}, with: {train: 0.6, validation: 0.1, seed: "${{ params.seed }}"%2}}
  train:
    uses: train.trees
    inputs: {train: split.train, validation: split.validation}
    with: {target: "${{ params.target }}", features: "${{ params.features }}", rounds: 40}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  gate: {uses: model.gate, inputs: {evaluation: evaluate.evaluation}, with: {%1}}
  register:
    uses: model.register
    inputs: {model: train.model, evaluation: gate.evaluation}
    with: {name: "${{ params.name }}", aliases: [champion]}
)",
                  gate, split.empty() ? "" : ", " + split);
}

// The parameters that make three models: poor, good only in the west, and good everywhere but there.
inline const Strings kPoor{"-p", "features=[noise, calls]"};
inline const Strings kWestern{"-p", "features=[region, tenure]"};
inline const Strings kGood{"-p", "features=[usage, calls, noise]"};

inline Strings operator+(Strings first, const Strings& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

} // namespace trainyard
