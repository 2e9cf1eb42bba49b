#pragma once

#include "models/manifest.h"
#include "protocol/endpoint_config.h"

#include <cmath>
#include <span>
#include <unordered_map>

namespace trainyard {

// Reads a request's instances as `trainyard predict` reads a file's rows. Its errors name the row and the
// field.
class RowReader {
public:
    // A number, or a category. NaN and nullopt are missing.
    struct Cell {
        double number = NAN;
        std::optional<std::string> category;
    };

    explicit RowReader(const ServedModel& model);

    const ModelManifest& manifest() const { return m_manifest; }
    // One for each feature. An instance is an object by name, or a list in the features' order.
    std::vector<Cell> cellsOf(const Json& instance, std::size_t row) const;
    // The content of a Rows frame.
    std::string encode(const Json& instances) const;
    // Returns whether there were any.
    bool dropUnusedFields(Json& instances) const;
    // As JSON, from the replica's numbers.
    std::string predictionsText(std::span<const double> numbers) const;

private:
    Cell cellOf(std::size_t feature, const Json& value) const;
    double numberIn(const Feature& feature, const Json& value) const;
    bool meansMissing(const std::string& word, bool amongNumbers) const;
    std::vector<const Json*> valuesOf(const Json& instance) const;
    void encodeImage(const Json& instance, std::string& frames) const;

    ModelManifest m_manifest;
    Json m_missing;
    std::unordered_map<std::string, std::size_t> m_features; // by name, also in lower case
    std::vector<std::unordered_map<std::string, std::size_t>> m_categories;
    Strings m_quotedClasses;
};

} // namespace trainyard
