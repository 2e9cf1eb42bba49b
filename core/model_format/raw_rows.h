#pragma once

#include "model_format/codec.h"

// Another framework's model does its own preprocessing, so its rows are encoded with their values whole: a
// double for a number or a time, and a length and the bytes for a text.
namespace trainyard {

void appendNumber(std::string& rows, double value);
// Appends a category in the model's own spelling, and any other text as it was `written`.
void appendText(std::string& rows, const Feature& feature, double meaning, std::string_view written);

// The cells of encoded rows, of any kind of model that takes columns. It refers to the rows' bytes.
class RawRows {
public:
    RawRows(const ModelManifest& manifest, std::string_view encoded);

    std::size_t size() const { return m_cells.size() / m_width; }
    std::string_view cell(std::size_t row, std::size_t feature) const
    {
        return m_cells[row * m_width + feature];
    }
    // NaN and nothing are missing values.
    double number(std::size_t row, std::size_t feature) const;
    std::optional<std::string_view> text(std::size_t row, std::size_t feature) const;

private:
    std::size_t m_width;
    std::vector<std::string_view> m_cells;
};

std::size_t countEncodedRows(const ModelManifest& manifest, std::string_view encoded);

} // namespace trainyard
