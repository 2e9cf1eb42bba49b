#include "model_format/codec.h"
#include "workers/export/model_graph.h"

#include <bit>
#include <limits>
#include <numeric>

// XGBoost's trees split on a model's inputs. Each split is restated here as a test of a feature's meaning, so
// the graph needs neither one-hot inputs nor ranks.
namespace trainyard {
namespace {

// What one of XGBoost's inputs stands for.
struct TreeInput {
    enum class Role : std::uint8_t { Number, Category, MissingFlag };

    std::size_t feature = 0;
    Role role = Role::Number;
    std::size_t category = 0;
};

std::vector<TreeInput> treeInputsOf(const Features& features)
{
    std::vector<TreeInput> inputs;
    for (std::size_t feature = 0; feature < features.size(); ++feature) {
        if (!features[feature].categorical)
            inputs.push_back({feature, TreeInput::Role::Number});
        for (std::size_t category = 0; category < features[feature].categories.size(); ++category)
            inputs.push_back({feature, TreeInput::Role::Category, category});
        if (features[feature].flagsMissing)
            inputs.push_back({feature, TreeInput::Role::MissingFlag});
    }
    return inputs;
}

// The least number that is encoded as `threshold` or more, by bisection over all doubles. Encoding rounds or
// ranks a number, and keeps the order.
double leastReaching(const RowCodec& codec, std::size_t feature, float threshold)
{
    const auto numberAt = [](std::int64_t place) {
        return std::copysign(std::bit_cast<double>(std::abs(place)), place);
    };
    auto high = std::bit_cast<std::int64_t>(std::numeric_limits<double>::infinity());
    for (std::int64_t low = 1 - high; low < high;) {
        const std::int64_t middle = std::midpoint(low, high);
        if (codec.encode(feature, numberAt(middle)) < threshold)
            low = middle + 1;
        else
            high = middle;
    }
    return numberAt(high);
}

// A node of ONNX's TreeEnsembleRegressor.
struct TreeNode {
    std::string mode = "LEAF";
    std::size_t feature = 0;
    double value = 0;
    std::int64_t ifTrue = 0;
    std::int64_t ifFalse = 0;
    bool missingIsTrue = false;
};

class Ensemble {
public:
    explicit Ensemble(const ModelManifest& manifest)
        : m_codec(manifest), m_inputs(treeInputsOf(manifest.features))
    {
    }

    void addTree(const Json& tree, std::int64_t output)
    {
        const Json& leftChildren = tree.at("left_children");
        for (std::size_t id = 0; id < leftChildren.size(); ++id) {
            const bool isLeaf = leftChildren[id] == -1;
            append(isLeaf ? TreeNode() : splitAt(tree, id), static_cast<std::int64_t>(id));
            if (isLeaf) {
                m_leaves.trees.push_back(m_treeCount);
                m_leaves.ids.push_back(static_cast<std::int64_t>(id));
                m_leaves.outputs.push_back(output);
                m_leaves.weights.push_back(tree.at("split_conditions").at(id));
            }
        }
        ++m_treeCount;
    }

    OnnxGraph::Attributes attributes(const Floats& baseMargins) const
    {
        return {{"n_targets", std::ssize(baseMargins)},
                {"base_values", baseMargins},
                {"nodes_treeids", m_nodes.trees},
                {"nodes_nodeids", m_nodes.ids},
                {"nodes_modes", m_nodes.modes},
                {"nodes_featureids", m_nodes.features},
                {"nodes_values_as_tensor", m_nodes.values},
                {"nodes_truenodeids", m_nodes.ifTrue},
                {"nodes_falsenodeids", m_nodes.ifFalse},
                {"nodes_missing_value_tracks_true", m_nodes.missingIsTrue},
                {"target_treeids", m_leaves.trees},
                {"target_nodeids", m_leaves.ids},
                {"target_ids", m_leaves.outputs},
                {"target_weights", m_leaves.weights}};
    }

private:
    TreeNode splitAt(const Json& tree, std::size_t id) const
    {
        const auto [feature, role, category] = m_inputs.at(tree.at("split_indices").at(id));
        const float threshold = tree.at("split_conditions").at(id);
        const std::int64_t left = tree.at("left_children").at(id);
        const std::int64_t right = tree.at("right_children").at(id);
        const bool missingGoesLeft = tree.at("default_left").at(id) != 0;
        if (role == TreeInput::Role::Number)
            return {"BRANCH_LT", feature, leastReaching(m_codec, feature, threshold),
                    left,        right,   missingGoesLeft};

        const bool sparse = m_codec.columns()[feature].feature().sparse;
        const std::int64_t ifSet = 1 < threshold ? left : right;
        const std::int64_t ifUnset = (sparse ? missingGoesLeft : 0 < threshold) ? left : right;
        if (role == TreeInput::Role::Category)
            return {"BRANCH_EQ", feature, static_cast<double>(category), ifSet, ifUnset};
        // No number passes this test.
        return {"BRANCH_LT", feature, std::numeric_limits<double>::lowest(), ifSet, ifUnset, true};
    }

    void append(const TreeNode& node, std::int64_t id)
    {
        m_nodes.trees.push_back(m_treeCount);
        m_nodes.ids.push_back(id);
        m_nodes.modes.push_back(node.mode);
        m_nodes.features.push_back(static_cast<std::int64_t>(node.feature));
        m_nodes.values.push_back(node.value);
        m_nodes.ifTrue.push_back(node.ifTrue);
        m_nodes.ifFalse.push_back(node.ifFalse);
        m_nodes.missingIsTrue.push_back(node.missingIsTrue ? 1 : 0);
    }

    RowCodec m_codec;
    std::vector<TreeInput> m_inputs;
    std::int64_t m_treeCount = 0;
    struct {
        Integers trees, ids, features, ifTrue, ifFalse, missingIsTrue;
        Strings modes;
        Doubles values;
    } m_nodes;
    struct {
        Integers trees, ids, outputs;
        Floats weights;
    } m_leaves;
};

// What the trees' sum starts from, for each output.
Floats baseMarginsOf(const Json& learner, const Target& target)
{
    // One number before XGBoost 3.1, and a list since.
    const Json scores =
        parseJson(plainText(learner.at("learner_model_param").at("base_score")), kModelTreesFile);
    Floats margins = scores.is_array() ? scores.get<Floats>() : Floats{scores.get<float>()};
    if (target.task() == "binary")
        return {-std::log(1 / margins.at(0) - 1)};
    margins.resize(target.width(), margins.at(0));
    return margins;
}

} // namespace

std::string addTrees(OnnxGraph& graph, const ModelManifest& manifest, const fs::path& modelFolder)
{
    const Json stored = parseJson(readFile(modelFolder / kModelTreesFile), kModelTreesFile);
    const Json& learner = stored.at("learner");
    const Json& model = learner.at("gradient_booster").at("model");
    Ensemble ensemble(manifest);
    for (std::size_t tree = 0; tree < model.at("trees").size(); ++tree)
        ensemble.addTree(model.at("trees").at(tree), model.at("tree_info").at(tree));

    const Target& target = manifest.target;
    std::string margins = graph.apply("TreeEnsembleRegressor", {addMeanings(graph, manifest.features)},
                                      ensemble.attributes(baseMarginsOf(learner, target)));
    // The softmax of 0 and the margin is its sigmoid, beside the other class's probability.
    if (target.task() == "binary")
        margins = graph.apply("Mul", {margins, graph.floats({0, 1})});
    return target.isRegression() ? margins : graph.apply("Softmax", {margins});
}

} // namespace trainyard
