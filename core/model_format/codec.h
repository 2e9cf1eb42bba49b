#pragma once

#include "model_format/categories.h"
#include "model_format/manifest.h"

#include <cmath>

// The only conversion from raw values to a model's inputs and labels. Tables and requests both use it.
namespace trainyard {

// A value's "meaning" for a feature is a number, a category's index, kUnseen, the length of a free text, or
// NaN for a missing value.
constexpr double kUnseen = -1;

class ValueCodec {
public:
    explicit ValueCodec(Feature feature);

    const Feature& feature() const { return m_feature; }
    // These return a value's meaning. If the value is invalid, they throw an error that says what was
    // expected.
    double ofText(std::string_view text) const;
    double ofNumber(double number) const;
    double ofJson(const Json& value) const;
    double ofMissing() const;

private:
    double quantityIn(std::string_view text) const;

    Feature m_feature;
    Categories m_categories;
};

// Counts the values that a model did not meet in training: unseen categories, and missing values in columns
// that never had any.
class Surprises {
public:
    // `text` is called only for a feature's first unseen value, which is kept as an example.
    template <typename Text>
    void note(const Feature& feature, double meaning, const Text& text)
    {
        if (feature.categorical && meaning == kUnseen) {
            if (Counts& counts = m_counts[feature.name]; counts.unseen++ == 0)
                counts.example = text();
        } else if (feature.required && !feature.flagsMissing && std::isnan(meaning)) {
            ++m_counts[feature.name].missing;
        }
    }

    // Returns a warning for each column in which more than `share` of the rows are unseen, or are missing.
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

// An encoded row has one float for each feature. A model's input is wider, with one float for each category,
// so rows are expanded only just before they enter the model.
class RowCodec {
public:
    explicit RowCodec(const ModelManifest& manifest);

    const std::vector<ValueCodec>& columns() const { return m_columns; }
    float encode(std::size_t feature, double meaning) const;
    // Reads ModelManifest::encodedBytes() from `encoded`, and writes inputBytes() to `inputs`. Neither
    // pointer has to be aligned.
    void expand(const char* encoded, char* inputs) const;

private:
    struct Slot {
        std::size_t start = 0;
        std::size_t flag = 0; // the input that says "missing"
        bool flags = false;
        bool categorical = false;
        float missing = 0; // the input of a numeric feature whose value is missing
    };

    bool m_forTrees;
    std::vector<ValueCodec> m_columns;
    std::vector<Slot> m_slots;
    std::vector<float> m_unlit;
};

} // namespace trainyard
