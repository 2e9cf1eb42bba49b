#include "workers/runtimes/frameworks/matrices.h"
#include "workers/runtimes/xgboost_calls.h"

namespace trainyard {
namespace {

// From XGBoost 3.1 on, a model keeps the categories of the data frame that it was trained on.
Strings categoriesIn(const Json& encoding)
{
    Strings categories;
    const Json& values = member(encoding, "values");
    const Json& offsets = member(encoding, "offsets");
    if (offsets.is_null())
        std::ranges::transform(values, std::back_inserter(categories), plainText);
    for (std::size_t next = 1; next < offsets.size(); ++next) {
        std::string& text = categories.emplace_back();
        for (std::size_t place = offsets[next - 1]; place < offsets[next]; ++place)
            text += static_cast<char>(values.at(place).get<int>());
    }
    return categories;
}

class XgboostRuntime : public Runtime {
public:
    XgboostRuntime(const fs::path& file, int threads) : m_booster(makeBooster({}, {{"nthread", threads}}))
    {
        const std::string stored = readFile(file);
        if (XGBoosterLoadModelFromBuffer(m_booster.get(), stored.data(), stored.size()) != 0)
            throw badInput("XGBoost cannot read the model's file: " + split(XGBGetLastError(), '\n').front());
        bst_ulong size = 0;
        const char* text = nullptr;
        checkBooster(XGBoosterSaveJsonConfig(m_booster.get(), &size, &text));
        const Json learner = Json::parse(text).at("learner");
        readInputs(learner.at("learner_model_param"));
        readOutputs(learner.at("learner_model_param"), learner.at("objective").at("name"));
        m_codec = RowCodec(m_signature);
    }

    const ModelManifest& signature() const override { return m_signature; }

    Scores score(std::string_view encoded) override
    {
        const auto matrix = matrixOf<float>(m_signature, m_codec, encoded);
        const auto width = std::ssize(m_signature.features);
        std::vector<double> outputs = predictDense(
            m_booster, matrix.data(), {std::ssize(matrix) / width, width}, m_takesMargins, m_rounds);
        if (m_takesMargins)
            applySoftmax(outputs, m_signature.target.width());
        return {m_isLogistic ? bothProbabilities(outputs) : outputs};
    }

private:
    Strings featureInfo(const char* field) const
    {
        bst_ulong count = 0;
        const char** values = nullptr;
        checkBooster(XGBoosterGetStrFeatureInfo(m_booster.get(), field, &count, &values));
        return {values, values + count};
    }

    std::optional<std::string> attribute(const char* name) const
    {
        const char* value = nullptr;
        int found = 0;
        checkBooster(XGBoosterGetAttr(m_booster.get(), name, &value, &found));
        return found != 0 ? std::optional<std::string>(value) : std::nullopt;
    }

    Json storedEncodings() const
    {
        bst_ulong size = 0;
        const char* text = nullptr;
        checkBooster(XGBoosterSaveModelToBuffer(m_booster.get(), R"({"format": "json"})", &size, &text));
        const Json booster =
            Json::parse(quoteNonFiniteWords({text, size})).at("learner").at("gradient_booster");
        return member(member(member(booster.value("gbtree", booster), "model"), "cats"), "enc");
    }

    void readInputs(const Json& parameters)
    {
        const Strings names = featureInfo("feature_name");
        const Strings types = featureInfo("feature_type");
        const Json encodings = contains(types, "c") && !names.empty() ? storedEncodings() : Json();
        m_signature.unnamedInputs = names.empty();
        for (std::size_t place = 0; place < std::stoul(plainText(parameters.at("num_feature"))); ++place) {
            const std::string type = types.empty() ? "" : types[place];
            Strings categories = place < encodings.size() ? categoriesIn(encodings[place]) : Strings();
            if (type == "c" && !names.empty() && categories.empty())
                throw badInput(
                    phrase("The model does not keep the categories of '%1', so no value can be given "
                           "its code. Train it with XGBoost 3.1 or later.",
                           names[place]));
            m_signature.features.push_back(foreignFeature(names.empty() ? phrase("f%1", place) : names[place],
                                                          type == "i" ? "boolean" : "number",
                                                          std::move(categories)));
        }
    }

    void readOutputs(const Json& parameters, const std::string& objective)
    {
        if (parameters.at("num_target") != "1")
            throw badInput("The model predicts several targets at once, and Trainyard scores one.");
        m_isLogistic = objective == "binary:logistic";
        m_takesMargins = objective.starts_with("multi:");
        m_signature.target.classes =
            numberedClasses(m_isLogistic     ? 2
                            : m_takesMargins ? std::stoul(plainText(parameters.at("num_class")))
                                             : 0);
        // As in XGBoost itself, only a model of the scikit-learn interface stops at its best round.
        if (const auto best = attribute("best_iteration"); best && attribute("scikit_learn"))
            m_rounds = std::stoi(*best) + 1;
    }

    XgboostHandle m_booster;
    ModelManifest m_signature{ModelKind::Xgboost};
    RowCodec m_codec{m_signature};
    bool m_isLogistic = false;
    bool m_takesMargins = false;
    int m_rounds = 0;
};

} // namespace

std::unique_ptr<Runtime> loadXgboost(const ModelFiles& files, const RuntimeSetup& setup)
{
    return std::make_unique<XgboostRuntime>(files.path, setup.threads);
}

} // namespace trainyard
