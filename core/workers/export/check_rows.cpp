#include "workers/export/check_rows.h"

#include "model_format/words.h"
#include "workers/export/spellings.h"
#include "workers/runtimes/images/image_cells.h"

#include <numeric>
#include <random>

namespace trainyard {
namespace {

using CheckRandom = std::mt19937_64;

template <typename Value>
Value anyOf(const std::vector<Value>& values, CheckRandom& random)
{
    return values[random() % values.size()];
}

Strings oddTextsFor(const Feature& feature)
{
    Strings texts{"", " ", "N/A", "?", "Yes", "0", "unseen in training"};
    std::ranges::copy(feature.others, std::back_inserter(texts));
    return texts;
}

std::string generatedText(const Feature& feature, CheckRandom& random)
{
    const auto choice = random() % 10;
    if (choice < 2 || feature.categories.empty())
        return anyOf(oddTextsFor(feature), random);
    std::string name = anyOf(feature.categories, random);
    if (choice > 3)
        return name;
    name = phrase(" %1  ", unpadded(name));
    if (choice == 3)
        std::ranges::transform(name, name.begin(), [](char c) { return c >= 'a' && c <= 'z' ? c - 32 : c; });
    return name;
}

double generatedNumber(const Feature& feature, CheckRandom& random)
{
    const double deviation = feature.scale * std::normal_distribution<double>()(random);
    const auto choice = random() % 10;
    if (choice == 0) {
        Numbers odd = missingNumbersOf(feature);
        odd.insert(odd.end(),
                   {NAN, NAN, INFINITY, feature.mean + 10 * deviation, feature.mean + 1e6 * deviation});
        return anyOf(odd, random);
    }
    if (choice == 1)
        return feature.cuts.empty() ? feature.fill : anyOf(feature.cuts, random);
    const double number = feature.mean + deviation;
    return feature.type == "integer" || feature.type == "boolean" ? std::round(number) : number;
}

double meaningOfInput(const ValueCodec& codec, double number)
{
    const Feature& feature = codec.feature();
    if (!feature.isTime())
        return codec.ofNumber(number);
    return feature.type == "date" && !feature.exact ? std::floor(number) : number;
}

CheckRows generatedTable(const ModelManifest& manifest, const Predictor& predictor)
{
    CheckRows rows{.count = 1000};
    CheckRandom random;
    const RowCodec codec(manifest);
    const std::size_t width = manifest.features.size();
    std::vector<float> encoded(rows.count * width);
    for (std::size_t column = 0; column < width; ++column) {
        const auto addColumn = [&](auto values, auto generate) {
            for (std::size_t row = 0; row < rows.count; ++row) {
                values.push_back(generate(manifest.features[column], random));
                encoded[row * width + column] =
                    codec.encode(column, meaningOfInput(codec.columns()[column], values.back()));
            }
            rows.columns.emplace_back(std::move(values));
        };
        if (manifest.features[column].categorical)
            addColumn(Strings(), generatedText);
        else
            addColumn(Numbers(), generatedNumber);
    }
    const std::string_view bytes(reinterpret_cast<const char*>(encoded.data()),
                                 encoded.size() * sizeof(float));
    rows.expected = predictor.predictEncoded(bytes).numbers;
    return rows;
}

// From plain black to noise of the full range, and one that is plain white.
CheckRows generatedImages(const ImageShape& shape, const Predictor& predictor)
{
    CheckRows rows{.count = 17, .pixels = std::string(shape.bytes(), '\xff')};
    CheckRandom random;
    for (std::size_t image = 0; image + 1 < rows.count; ++image)
        std::generate_n(std::back_inserter(rows.pixels), shape.bytes(),
                        [&] { return static_cast<char>(random() % (17 * image + 1)); });
    rows.expected = predictor.predictEncoded(rows.pixels).numbers;
    return rows;
}

// As they are written, except where that is beyond the graph.
Strings textsOf(const ValueCodec& codec, const RowBatch& batch)
{
    const Feature& feature = codec.feature();
    const Spellings spellings(feature);
    const Numbers meanings = meaningsOf(codec, batch);
    Strings texts;
    Strings unmatched;
    for (const auto& label : batch.labels(feature.name)) {
        const double meaning = meanings[texts.size()];
        std::string& text = texts.emplace_back(label.value_or(""));
        const double inGraph = spellings.meaningOf(text);
        if (inGraph == meaning || meaning == kUnseen || (std::isnan(inGraph) && std::isnan(meaning)))
            continue;
        unmatched.push_back(text);
        text = std::isnan(meaning) ? std::string() : feature.categories.at(static_cast<std::size_t>(meaning));
        // Empty text would be missing.
        if (text.empty() && !std::isnan(meaning))
            text.push_back(' ');
    }
    if (!unmatched.empty())
        logWarning(
            phrase("In %1 of the rows checked, column '%2' has a spelling that only Trainyard matches, such "
                   "as '%3'. Give the ONNX file each category as training spelled it.",
                   unmatched.size(), feature.name, shortened(unmatched.front(), 40)));
    return texts;
}

} // namespace

CheckRows generatedRows(const ModelManifest& manifest, const Predictor& predictor)
{
    return manifest.image ? generatedImages(manifest.image->shape, predictor)
                          : generatedTable(manifest, predictor);
}

CheckRows storedRows(const ModelManifest& manifest, const Predictor& predictor, const JobInput& table)
{
    std::vector<std::int64_t> first(manifest.image ? 200 : 10'000);
    std::iota(first.begin(), first.end(), 0);
    const RowBatch batch = readRows(table, first);
    CheckRows rows{.count = batch.size(), .expected = predictor.predict(batch).numbers};
    if (manifest.image)
        rows.pixels = pixelsOf(*manifest.image, batch);
    for (const auto& feature : manifest.features) {
        const ValueCodec codec(feature);
        if (feature.categorical)
            rows.columns.emplace_back(textsOf(codec, batch));
        else
            rows.columns.emplace_back(meaningsOf(codec, batch));
    }
    return rows;
}

} // namespace trainyard
