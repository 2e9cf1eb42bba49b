#include "workers/runtimes/table_encoding.h"

#include "model_format/raw_rows.h"
#include "workers/runtimes/images/image_cells.h"

#include <cmath>
#include <cstring>

namespace trainyard {
namespace {

std::string encodeRawRows(const RowCodec& codec, const RowBatch& rows, Surprises* surprises,
                          const Strings& columns)
{
    std::vector<Numbers> meanings;
    std::vector<Labels> texts;
    for (const auto& own : codec.columns()) {
        const std::string& column = columns.at(meanings.size());
        meanings.push_back(meaningsOf(own, rows, surprises, column));
        texts.push_back(own.feature().isText() ? rows.labels(column) : Labels());
    }
    std::string encoded;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t place = 0; const auto& own : codec.columns()) {
            if (own.feature().isText())
                appendText(encoded, own.feature(), meanings[place][row], texts[place][row].value_or(""));
            else
                appendNumber(encoded, meanings[place][row]);
            ++place;
        }
    }
    return encoded;
}

} // namespace

Numbers meaningsOf(const ValueCodec& codec, const RowBatch& rows, Surprises* surprises,
                   const std::string& otherColumn)
{
    const Feature& feature = codec.feature();
    const TableColumn column =
        rows.requireColumn(otherColumn.empty() ? feature.name : otherColumn, "the model");
    const bool isTime = column.type == "date" || column.type == "timestamp";
    const bool asText =
        column.type == "text" || (feature.categorical ? column.type != "number" : feature.isText());
    const Labels texts = asText ? rows.labels(column.name) : Labels();
    Numbers meanings = asText ? Numbers(rows.size()) : rows.numbers(column.name);
    for (std::size_t row = 0; row < meanings.size(); ++row) {
        const double number = meanings[row];
        try {
            if (asText) {
                const auto& text = texts[row];
                meanings[row] = text ? codec.ofText(*text) : codec.ofMissing();
            } else if (feature.categorical || (feature.isTime() && !isTime)) {
                meanings[row] = codec.ofNumber(number);
            } else if (feature.type == "date" && !feature.exact) {
                meanings[row] = std::floor(number);
            }
        } catch (const Error& error) {
            throw badInput(phrase("Column '%1' of %2: %3.", feature.name, rows.label(), error.what()));
        }
        if (surprises)
            surprises->note(feature, meanings[row],
                            [&] { return asText ? texts[row].value_or("") : numberText(number); });
    }
    return meanings;
}

std::string encodeRows(const ModelManifest& manifest, const RowCodec& codec, const RowBatch& rows,
                       Surprises* surprises, const Strings& columns)
{
    if (manifest.image)
        return pixelsOf(*manifest.image, rows);
    if (!manifest.isBuiltIn())
        return encodeRawRows(codec, rows, surprises, columns);
    const std::size_t stride = manifest.encodedBytes();
    std::string encoded(rows.size() * stride, '\0');
    for (std::size_t feature = 0; feature < manifest.features.size(); ++feature) {
        const Numbers meanings = meaningsOf(codec.columns()[feature], rows, surprises);
        for (std::size_t row = 0; row < meanings.size(); ++row) {
            const float value = codec.encode(feature, meanings[row]);
            std::memcpy(&encoded[row * stride + feature * sizeof value], &value, sizeof value);
        }
    }
    return encoded;
}

} // namespace trainyard
