#pragma once

#include "model_format/manifest.h"

namespace trainyard {

// What an endpoint's callers rely on. Its first version sets it, and later ones are adapted to it or refused.
struct Contract {
    struct Field {
        std::string name;
        std::string type;
        bool required = false;
    };

    int version = 1;
    std::vector<Field> fields;       // in the order of a row that is a list
    std::vector<std::int64_t> image; // height, width and channels of the only field
    std::string target;
    Strings classes; // none for a quantity

    static Contract of(const ModelManifest& manifest);
    // Why the model cannot keep it, such as "it needs the field 'age'"; empty if it can.
    std::string breach(const ModelManifest& manifest) const;
    // In any letter case.
    const Field* find(std::string_view name) const;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Contract::Field, name, type, required)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Contract, version, fields, image, target, classes)

// The same of a stored contract and a model's folder. Without a contract or a manifest, nothing is breached.
std::string contractBreach(const Json& contract, const fs::path& model);

} // namespace trainyard
