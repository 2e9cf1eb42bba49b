#include "workers/export/model_graph.h"
#include "workers/export/spellings.h"

namespace trainyard {
namespace {

// Where a text is not in the list, takes its meaning from `otherwise`.
std::string lookUp(OnnxGraph& graph, const std::string& texts, const Spellings::Meanings& meanings,
                   const std::string& otherwise)
{
    constexpr float kNotListed = -2;
    if (meanings.empty())
        return otherwise;
    Floats values;
    for (const auto& entry : meanings)
        values.push_back(static_cast<float>(entry.second));
    const std::string found = graph.apply(
        "LabelEncoder", {texts},
        {{"keys_strings", keysOf(meanings)}, {"values_floats", values}, {"default_float", kNotListed}});
    return graph.apply("Where",
                       {graph.apply("Equal", {found, graph.floats({kNotListed})}), otherwise, found});
}

std::string categoryMeanings(OnnxGraph& graph, const Feature& feature)
{
    const auto flat = [&](const std::string& texts) {
        return graph.apply("Reshape", {texts, graph.integers({-1})});
    };
    // With one more row, which is dropped at the end: the text operators change the shape if all are blank.
    const std::string texts =
        graph.apply("Concat", {flat(graph.input(feature.name, OnnxType::String, {1})), graph.strings({"x"})},
                    {{"axis", 0}});
    const std::string bare = flat(graph.apply("StringSplit", {texts}, {{"maxsplit", 0}}, 2));
    // A file that names any other locale does not load on a machine without it.
    const std::string lower =
        graph.apply("StringNormalizer", {bare},
                    {{"case_change_action", "LOWER"}, {"is_case_sensitive", 1}, {"locale", "C"}});

    const Spellings spellings(feature);
    std::string meanings = lookUp(graph, lower, spellings.inLowerCase, graph.floats({kUnseen}));
    meanings = lookUp(graph, bare, spellings.withoutPadding, meanings);
    meanings = lookUp(graph, texts, spellings.asWritten, meanings);
    meanings = graph.apply("Slice", {meanings, graph.integers({0}), graph.integers({-1})});
    return graph.cast(graph.apply("Unsqueeze", {meanings, graph.integers({1})}), OnnxType::Double);
}

std::string missingWhere(OnnxGraph& graph, const std::string& condition, const std::string& numbers)
{
    return graph.apply("Where", {condition, graph.doubles({NAN}), numbers});
}

std::string numberMeanings(OnnxGraph& graph, const Feature& feature)
{
    std::string numbers = graph.input(feature.name, OnnxType::Double, {1});
    for (const double missing : missingNumbersOf(feature))
        numbers = missingWhere(graph, graph.apply("Equal", {numbers, graph.doubles({missing})}), numbers);
    return feature.type == "date" && !feature.exact ? graph.apply("Floor", {numbers}) : numbers;
}

} // namespace

std::string addMeanings(OnnxGraph& graph, const Features& features)
{
    Strings columns;
    for (const auto& feature : features)
        columns.push_back(feature.categorical ? categoryMeanings(graph, feature)
                                              : numberMeanings(graph, feature));
    const std::string meanings = graph.joinColumns(columns);
    return missingWhere(graph, graph.apply("IsInf", {meanings}), meanings);
}

} // namespace trainyard
