#include "workers/runtimes/frameworks/matrices.h"

#include <LightGBM/c_api.h>

namespace trainyard {
namespace {

// Returns the rest of the line that starts with `key`.
std::string entryOf(const std::string& model, const std::string& key)
{
    const auto found = model.find("\n" + key);
    const auto start = found + 1 + key.size();
    return found == std::string::npos ? "" : model.substr(start, model.find_first_of("\r\n", start) - start);
}

// Python's package notes the categories of a data frame's columns, in their order, at the end of the file.
std::map<std::size_t, Strings> categoriesByFeature(const std::string& model)
{
    const Json lists = Json::parse(entryOf(model, "pandas_categorical:"), nullptr, false);
    std::map<std::size_t, Strings> categories;
    if (!lists.is_array() || lists.empty())
        return categories;
    for (const auto& word : split(replaced(entryOf(model, "[categorical_feature: "), "]", ""), ',')) {
        if (const auto place = parseInteger(word))
            categories[static_cast<std::size_t>(*place)];
    }
    if (categories.size() != lists.size())
        throw badInput(
            "The model's file does not say which columns its lists of categories belong to. Train it "
            "with `categorical_feature='auto'` and unordered categories, or keep it as a pickle.");
    for (std::size_t next = 0; auto& entry : categories)
        std::ranges::transform(lists[next++], std::back_inserter(entry.second), plainText);
    return categories;
}

class LightgbmRuntime : public Runtime {
public:
    LightgbmRuntime(const fs::path& file, int threads) : m_parameters(phrase("num_threads=%1", threads))
    {
        const std::string model = readFile(file);
        // LightGBM ends the process when a tree is cut short.
        if (model.find("\nend of trees") == std::string::npos)
            throw badInput("The model's LightGBM file is cut short.");
        BoosterHandle made = nullptr;
        int rounds = 0;
        check(LGBM_BoosterLoadModelFromString(model.c_str(), &rounds, &made));
        m_booster.reset(made, LGBM_BoosterFree);

        const Strings names = split(entryOf(model, "feature_names="), ' ');
        auto categories = categoriesByFeature(model);
        m_signature.unnamedInputs = names.front() == "Column_0";
        for (std::size_t place = 0; place < names.size(); ++place)
            m_signature.features.push_back(foreignFeature(names[place], "number", categories[place]));
        const std::string objective = split(entryOf(model, "objective="), ' ').front();
        check(LGBM_BoosterGetNumClasses(made, &m_outputs));
        if (m_outputs > 1 && !objective.starts_with("multiclass"))
            throw badInput("The model has an objective of its own, so its outputs are not probabilities.");
        m_signature.target.classes = numberedClasses(objective == "binary" ? 2
                                                     : m_outputs > 1       ? m_outputs
                                                                           : 0);
        m_codec = RowCodec(m_signature);
    }

    const ModelManifest& signature() const override { return m_signature; }

    Scores score(std::string_view encoded) override
    {
        const auto matrix = matrixOf<double>(m_signature, m_codec, encoded);
        const auto width = static_cast<std::int32_t>(m_signature.features.size());
        const auto rows = static_cast<std::int32_t>(std::ssize(matrix) / width);
        std::vector<double> outputs(static_cast<std::size_t>(rows) * static_cast<std::size_t>(m_outputs));
        std::int64_t count = 0;
        check(LGBM_BoosterPredictForMat(m_booster.get(), matrix.data(), C_API_DTYPE_FLOAT64, rows, width, 1,
                                        C_API_PREDICT_NORMAL, 0, -1, m_parameters.c_str(), &count,
                                        outputs.data()));
        return {m_outputs == 1 && !m_signature.target.isRegression() ? bothProbabilities(outputs) : outputs};
    }

private:
    static void check(int status)
    {
        if (status != 0)
            throw badInput(phrase("LightGBM cannot use the model: %1", LGBM_GetLastError()));
    }

    std::shared_ptr<void> m_booster;
    std::string m_parameters;
    ModelManifest m_signature{ModelKind::Lightgbm};
    RowCodec m_codec{m_signature};
    int m_outputs = 1;
};

} // namespace

std::unique_ptr<Runtime> loadLightgbm(const ModelFiles& files, const RuntimeSetup& setup)
{
    return std::make_unique<LightgbmRuntime>(files.path, setup.threads);
}

} // namespace trainyard
