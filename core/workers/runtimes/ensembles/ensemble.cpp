#include "workers/runtimes/ensembles/ensemble.h"

#include "workers/runtimes/safetensors.h"

#include <ATen/ops/addmm.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/silu.h>
#include <c10/core/GradMode.h>

#include <cmath>
#include <cstring>

namespace trainyard {
namespace {

constexpr int kEnsembleVersion = 1;
constexpr auto kEnsembleFile = "ensemble.json";
constexpr auto kLearnersFile = "learners.safetensors";

template <typename Value>
at::Tensor tensorOfWords(const std::vector<Value>& values)
{
    at::Tensor words = at::empty({static_cast<std::int64_t>(values.size() * sizeof(Value) / 4)}, at::kInt);
    std::memcpy(words.mutable_data_ptr(), values.data(), words.nbytes());
    return words;
}

template <typename Value>
std::vector<Value> valuesOfWords(const at::Tensor& words)
{
    std::vector<Value> values(words.nbytes() / sizeof(Value));
    std::memcpy(static_cast<void*>(values.data()), words.const_data_ptr(), values.size() * sizeof(Value));
    return values;
}

void appendPrediction(std::span<const float> outputs, const Target& target, std::vector<float>& predicted)
{
    if (target.isRegression()) {
        predicted.push_back(outputs[0]);
    } else if (outputs.size() == 1) {
        predicted.insert(predicted.end(), {1 / (1 + std::exp(outputs[0])), 1 / (1 + std::exp(-outputs[0]))});
    } else {
        const float highest = std::ranges::max(outputs);
        float total = 0;
        for (const float output : outputs)
            total += predicted.emplace_back(std::exp(output - highest));
        for (float& probability : std::span(predicted).last(outputs.size()))
            probability /= total;
    }
}

bool isSound(const Learner& learner, std::size_t features, std::size_t outputs)
{
    auto width = static_cast<std::int64_t>(widthOf(learner.inputs));
    if (!isSound(learner.inputs, features) || learner.layers.size() % 2 != 0)
        return false;
    for (std::size_t layer = 0; layer < learner.layers.size(); layer += 2) {
        const at::Tensor& weights = learner.layers[layer];
        if (weights.dim() != 2 || weights.size(0) != width || weights.scalar_type() != at::kFloat)
            return false;
        width = weights.size(1);
    }
    return learner.layers.empty() ? learner.forest.isSound(widthOf(learner.inputs))
                                  : width == static_cast<std::int64_t>(outputs);
}

} // namespace

std::size_t outputsFor(const Target& target)
{
    return target.width() == 2 ? 1 : target.width();
}

std::vector<float> Learner::predict(std::span<const float> rows, std::size_t features,
                                    const Target& target) const
{
    constexpr std::size_t kRowsAtOnce = 128;
    const c10::NoGradGuard noGradients;
    const std::size_t width = widthOf(inputs);
    const std::size_t outputs = outputsFor(target);
    std::vector<float> predicted;
    std::vector<float> values;
    std::vector<float> sums;
    for (std::size_t first = 0, all = rows.size() / features; first < all; first += kRowsAtOnce) {
        const std::size_t count = std::min(kRowsAtOnce, all - first);
        values.resize(count * width);
        for (std::size_t row = 0; row < count; ++row)
            fillInputs(inputs, &rows[(first + row) * features], &values[row * width]);
        sums.assign(count * outputs, 0);
        if (layers.empty()) {
            forest.addOutputs(values, width, sums);
        } else {
            at::Tensor passed =
                at::empty({static_cast<std::int64_t>(count), static_cast<std::int64_t>(width)});
            std::ranges::copy(values, passed.mutable_data_ptr<float>());
            for (std::size_t layer = 0; layer < layers.size(); layer += 2)
                passed = at::addmm(layers[layer + 1], layer == 0 ? passed : at::silu_(passed), layers[layer]);
            std::copy_n(passed.const_data_ptr<float>(), sums.size(), sums.begin());
        }
        for (std::size_t row = 0; row < count; ++row)
            appendPrediction(std::span(sums).subspan(row * outputs, outputs), target, predicted);
    }
    return predicted;
}

std::vector<double> Ensemble::predict(std::span<const float> rows, std::size_t features,
                                      const Target& target) const
{
    std::vector<double> means(rows.size() / features * target.width());
    for (const auto& member : members) {
        for (const auto& learner : member.learners) {
            const double weight = member.weight / static_cast<double>(member.learners.size());
            for (std::size_t place = 0; const float value : learner.predict(rows, features, target))
                means[place++] += weight * value;
        }
    }
    if (!target.isRegression())
        sharpen(means, target.width(), sharpness);
    return means;
}

void sharpen(std::span<double> probabilities, std::size_t classes, double sharpness)
{
    for (; !probabilities.empty(); probabilities = probabilities.subspan(classes)) {
        double total = 0;
        for (double& probability : probabilities.first(classes))
            total += probability = std::pow(probability, sharpness);
        for (double& probability : probabilities.first(classes))
            probability /= total;
    }
}

void Ensemble::write(const fs::path& modelFolder) const
{
    Json json = {{"version", kEnsembleVersion}, {"sharpness", sharpness}};
    Safetensors stored;
    for (std::size_t number = 0; const auto& member : members) {
        Json learners = Json::array();
        for (const auto& learner : member.learners) {
            learners.push_back({{"inputs", learner.inputs}, {"tensors", learner.layers.size()}});
            for (std::size_t layer = 0; layer < learner.layers.size(); ++layer)
                stored.tensors[phrase("%1.%2", number, layer)] = learner.layers[layer];
            if (learner.layers.empty()) {
                stored.tensors[phrase("%1.nodes", number)] = tensorOfWords(learner.forest.nodes);
                stored.tensors[phrase("%1.roots", number)] = tensorOfWords(learner.forest.roots);
            }
            ++number;
        }
        json["members"].push_back({{"name", member.name},
                                   {"loss", encodeNumber(member.loss)},
                                   {"weight", member.weight},
                                   {"learners", learners}});
    }
    writeFile(modelFolder / kEnsembleFile, jsonText(json) + "\n");
    writeFile(modelFolder / kLearnersFile, stored.encode());
}

Ensemble Ensemble::read(const fs::path& modelFolder, std::size_t features, const Target& target)
{
    const Json json = parseJson(readFile(modelFolder / kEnsembleFile), kEnsembleFile);
    if (member(json, "version") != kEnsembleVersion)
        throw badInput("This version of Trainyard cannot run an ensemble of this kind.");
    const NamedTensors tensors =
        Safetensors::decode(readFile(modelFolder / kLearnersFile), kLearnersFile).tensors;
    const auto tensorAt = [&](const std::string& name) {
        if (!tensors.contains(name))
            throw badInput(phrase("The model's %1 is damaged.", kLearnersFile));
        return tensors.at(name);
    };
    Ensemble ensemble{.sharpness = json.at("sharpness")};
    for (std::size_t number = 0; const auto& entry : json.at("members")) {
        Member& added = ensemble.members.emplace_back(
            Member{entry.at("name"), decodeNumber(entry.at("loss")), entry.at("weight")});
        for (const auto& described : entry.at("learners")) {
            Learner& learner = added.learners.emplace_back(Learner{described.at("inputs")});
            while (learner.layers.size() < described.at("tensors").get<std::size_t>())
                learner.layers.push_back(tensorAt(phrase("%1.%2", number, learner.layers.size())));
            if (learner.layers.empty())
                learner.forest = {valuesOfWords<Forest::Node>(tensorAt(phrase("%1.nodes", number))),
                                  valuesOfWords<std::int32_t>(tensorAt(phrase("%1.roots", number)))};
            if (!isSound(learner, features, outputsFor(target)))
                throw badInput(phrase("The model's %1 is damaged.", kLearnersFile));
            ++number;
        }
    }
    return ensemble;
}

} // namespace trainyard
