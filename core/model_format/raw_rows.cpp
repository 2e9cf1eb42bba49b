#include "model_format/raw_rows.h"

#include "model_format/words.h"

namespace trainyard {
namespace {

using TextLength = std::int32_t; // -1 for a missing value

template <typename Value>
Value valueAt(std::string_view bytes)
{
    Value value{};
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
}

} // namespace

void appendNumber(std::string& rows, double value)
{
    rows.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void appendText(std::string& rows, const Feature& feature, double meaning, std::string_view written)
{
    const std::string_view text = std::isnan(meaning)    ? ""
                                  : !feature.categorical ? written
                                  : meaning == kUnseen
                                      ? unpadded(written)
                                      : feature.categories[static_cast<std::size_t>(meaning)];
    const TextLength length = std::isnan(meaning) ? -1 : static_cast<TextLength>(text.size());
    rows.append(reinterpret_cast<const char*>(&length), sizeof length).append(text);
}

RawRows::RawRows(const ModelManifest& manifest, std::string_view encoded) : m_width(manifest.features.size())
{
    while (!encoded.empty()) {
        for (const auto& feature : manifest.features) {
            const std::size_t size =
                manifest.isBuiltIn() ? sizeof(float)
                : feature.isText()
                    ? sizeof(TextLength) + static_cast<std::size_t>(std::max(valueAt<TextLength>(encoded), 0))
                    : sizeof(double);
            m_cells.push_back(encoded.substr(0, size));
            encoded.remove_prefix(size);
        }
    }
}

double RawRows::number(std::size_t row, std::size_t feature) const
{
    return valueAt<double>(cell(row, feature));
}

std::optional<std::string_view> RawRows::text(std::size_t row, std::size_t feature) const
{
    const std::string_view bytes = cell(row, feature);
    return valueAt<TextLength>(bytes) < 0 ? std::nullopt : std::optional(bytes.substr(sizeof(TextLength)));
}

std::size_t countEncodedRows(const ModelManifest& manifest, std::string_view encoded)
{
    return manifest.isBuiltIn() || manifest.image ? encoded.size() / manifest.encodedBytes()
                                                  : RawRows(manifest, encoded).size();
}

} // namespace trainyard
