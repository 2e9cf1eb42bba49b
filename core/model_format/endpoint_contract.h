#pragma once

#include "model_format/manifest.h"

namespace trainyard {

// What an endpoint's callers rely on. The first model version deployed there sets it, and later versions are
// adapted to it or refused.
struct Contract {
    struct Field {
        std::string name;
        std::string type;
        bool required = false;
    };

    int version = 1;
    std::vector<Field> fields;       // in the order of the values when a row is sent as a list
    std::vector<std::int64_t> image; // height, width and channels of the only field
    std::string target;
    Strings classes; // empty for regression

    static Contract of(const ModelManifest& manifest);
    // Returns why the model cannot meet the contract, such as "it needs the field 'age'", or an empty text if
    // it can.
    std::string breach(const ModelManifest& manifest) const;
    // Ignores letter case.
    const Field* find(std::string_view name) const;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Contract::Field, name, type, required)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Contract, version, fields, image, target, classes)

// Like Contract::breach(), for a stored contract and a model's folder. Returns an empty text if the contract
// or the manifest is absent.
std::string contractBreach(const Json& contract, const fs::path& model);

} // namespace trainyard
