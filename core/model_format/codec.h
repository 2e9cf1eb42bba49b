#pragma once

#include "model_format/categories.h"
#include "model_format/manifest.h"

#include <cmath>

// The one way from raw values to a model's inputs and labels, for tables and requests alike.
namespace trainyard {

// What a value means to a feature is a number, a category's index, kUnseen, or NaN for a missing value.
constexpr double kUnseen = -1;

class ValueCodec {
public:
    explicit ValueCodec(Feature feature);

    const Feature& feature() const { return m_feature; }
    // These throw an error that says what the value is not.
    double ofText(std::string_view text) const;
    double ofNumber(double number) const;
    double ofJson(const Json& value) const;
    double ofMissing() const;

private:
    double quantityIn(std::string_view text) const;

    Feature m_feature;
    Categories m_categories;
};

// Counts the values for which training has not prepared a model.
class Surprises {
public:
    // `text` is called for the first of a kind only.
    template <typename Text>
    void note(const Feature& feature, double meaning, const Text& text)
    {
        if (feature.categorical && meaning == kUnseen) {
            if (Counts& counts = m_counts[feature.name]; counts.unseen++ == 0)
                counts.example = text();
        } else if (feature.required && std::isnan(meaning)) {
            ++m_counts[feature.name].missing;
        }
    }

    // A sentence for each column and kind that more than `share` of the rows have.
    Strings sentences(std::int64_t rows, double share = 0) const;
    // {COLUMN: count}
    Json unseenCounts() const;

private:
    struct Counts {
        std::int64_t unseen = 0;
        std::int64_t missing = 0;
        std::string example;
    };
    std::map<std::string, Counts> m_counts;
};

// An encoded row has one float for each feature. A model's inputs have one for each category too, so rows
// are expanded only on their way into it.
class RowCodec {
public:
    explicit RowCodec(const ModelManifest& manifest);

    const std::vector<ValueCodec>& columns() const { return m_columns; }
    float encode(std::size_t feature, double meaning) const;
    // Writes ModelManifest::inputBytes() for a row of encodedBytes(). Neither need be aligned.
    void expand(const char* encoded, char* inputs) const;

private:
    struct Slot {
        std::size_t start = 0;
        std::size_t flag = 0; // the input that says "missing"
        bool flags = false;
        bool categorical = false;
        float missing = 0; // what a number's input is then
    };

    bool m_forTrees;
    std::vector<ValueCodec> m_columns;
    std::vector<Slot> m_slots;
    std::vector<float> m_unlit;
};

} // namespace trainyard
