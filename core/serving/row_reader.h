#pragma once

#include "models/codec.h"
#include "protocol/endpoint_config.h"

#include <span>
#include <unordered_map>

namespace trainyard {

// Reads a request's instances as `trainyard predict` reads a file's rows. Its errors name the row and the
// field.
class RowReader {
public:
    explicit RowReader(const ServedModel& model);

    const ModelManifest& manifest() const { return m_manifest; }
    // What each feature's value means, as ValueCodec gives it. An instance is an object by name, or a list in
    // the features' order.
    std::vector<double> meaningsOf(const Json& instance, std::size_t row,
                                   Surprises* surprises = nullptr) const;
    // The content of a Rows frame.
    std::string encode(const Json& instances, Surprises& surprises) const;
    // Returns whether there were any.
    bool dropUnusedFields(Json& instances) const;
    // As JSON, from the replica's numbers.
    std::string predictionsText(std::span<const double> numbers) const;

private:
    std::vector<const Json*> valuesOf(const Json& instance) const;
    void encodeImage(const Json& instance, std::string& frames) const;

    ModelManifest m_manifest;
    RowCodec m_codec{m_manifest};
    std::unordered_map<std::string, std::size_t> m_features; // by name, also in lower case
    Strings m_quotedClasses;
};

} // namespace trainyard
