#include "workers/runtimes/predictor.h"

#include "workers/statistics/scores.h"

namespace trainyard {
std::unique_ptr<Runtime> loadRuntime(const fs::path& model, const RuntimeSetup& setup)
{
    const ModelFiles files = requireModelFiles(model);
    switch (files.kind) {
    case ModelKind::Network:
    case ModelKind::Trees:
        return loadBuiltIn(files, setup);
    case ModelKind::Ensemble:
        return loadEnsemble(files, setup);
    case ModelKind::Prepared:
        return loadPrepared(files, setup);
    case ModelKind::Onnx:
        return loadOnnx(files, setup);
    case ModelKind::Xgboost:
        return loadXgboost(files, setup);
    case ModelKind::Lightgbm:
        return loadLightgbm(files, setup);
    case ModelKind::Python:
        return loadPython(files, setup);
    case ModelKind::Gguf:
        break;
    }
    throw badInput("A GGUF file can be deployed to an endpoint, but cannot score a table.");
}

Predictor::Predictor(const fs::path& model, int threads, bool onGpu)
    : m_runtime(loadRuntime(model, {threads, onGpu}))
{
}

void Predictor::nameTarget(const std::string& column)
{
    if (m_manifest.target.name.empty())
        m_manifest.target.name = column;
}

Strings Predictor::columnsIn(const RowBatch& rows) const
{
    Strings names;
    for (const auto& feature : m_manifest.features)
        names.push_back(feature.name);
    const auto isThere = [&](const std::string& name) { return rows.findColumn(name).has_value(); };
    if (m_manifest.isBuiltIn() || m_manifest.kind == ModelKind::Prepared ||
        std::ranges::all_of(names, isThere))
        return names;

    Strings offered;
    for (const auto& column : rows.columns()) {
        if (lowered(column.name) != lowered(target().name))
            offered.push_back(column.name);
    }
    if (m_manifest.unnamedInputs && offered.size() != names.size())
        throw badInput(
            phrase("The model does not name its %1 inputs, so a table needs just those, in their order, "
                   "and may have the target if that is named. %2 has %3 columns.",
                   names.size(), rows.label(), rows.columns().size()));
    if (m_manifest.unnamedInputs)
        return offered;
    // LightGBM and the converters to ONNX write a name's spaces as underscores.
    for (const auto& column : offered)
        std::ranges::replace_if(
            names,
            [&](const std::string& name) {
                return !isThere(name) && lowered(name) == lowered(replaced(column, " ", "_"));
            },
            column);
    return names;
}

Scores Predictor::predictEncoded(std::string_view encoded) const
{
    return encoded.empty() ? Scores() : m_runtime->score(encoded);
}

std::vector<Grade> Predictor::grade(const RowBatch& rows) const
{
    rows.requireColumn(target().name, "an evaluation");
    Json expected = Json::array();
    for (const auto& text : rows.labels(target().name))
        expected.push_back(text ? Json(*text) : Json());
    return rows.size() == 0 ? std::vector<Grade>() : m_runtime->grade(encode(rows), expected);
}

std::vector<OutputColumn> Predictor::columnsFor(const Scores& scores, std::optional<double> threshold) const
{
    Strings labels;
    if (target().output != Target::Output::Numbers) {
        std::ranges::transform(scores.answers, std::back_inserter(labels), plainText);
        return {{"prediction", std::move(labels)}};
    }
    if (target().isRegression())
        return {{"prediction", scores.numbers}};
    const Strings& classes = target().classes;
    for (std::size_t row = 0;
         const std::size_t likeliest : likeliestClasses(scores.numbers, classes.size())) {
        const bool decides = threshold && classes.size() == 2;
        labels.push_back(classes[decides ? (scores.numbers[2 * row++ + 1] > *threshold ? 1 : 0) : likeliest]);
    }
    std::vector<OutputColumn> columns{{"prediction", std::move(labels)}};
    for (std::size_t index = 0; index < classes.size(); ++index)
        columns.push_back({"probability_" + classes[index], columnOf(scores.numbers, classes.size(), index)});
    return columns;
}

} // namespace trainyard
