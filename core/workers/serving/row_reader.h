#pragma once

#include "model_format/codec.h"
#include "model_format/endpoint_contract.h"
#include "protocol/endpoint_config.h"

#include <span>
#include <unordered_map>

namespace trainyard {

// Reads a request's instances as `trainyard predict` reads a file's rows. Its errors name the row and the
// field.
class RowReader {
public:
    // If `contract` is null, the model's own is used. Throws if the model cannot meet the given contract.
    RowReader(const ServedModel& model, const Json& contract);

    // Takes over the model's threshold, which can change while it is served.
    void decideAs(const ServedModel& model);

    const ModelManifest& manifest() const { return m_manifest; }
    const Contract& contract() const { return m_contract; }
    // The model's class of that index, as the contract spells it.
    const std::string& answerFor(std::size_t label) const { return m_answers.at(label); }
    // An instance as an object with the contract's names.
    Json byName(const Json& instance) const;
    // Returns the instance's value for each feature, or null where it has none.
    std::vector<const Json*> valuesOf(const Json& instance) const;
    // What each feature's value means, as ValueCodec gives it. An instance is an object by name, or a list in
    // the contract's order.
    std::vector<double> meaningsOf(const Json& instance, std::size_t row, Surprises* surprises = nullptr,
                                   bool* hasOtherFields = nullptr) const;
    // Returns the content of a Rows frame. Sets `hasOtherFields` if the instances have fields that were not
    // used.
    std::string encode(const Json& instances, Surprises& surprises, bool* hasOtherFields = nullptr) const;
    // Whether the model or the contract has that field.
    bool takes(const std::string& field) const;
    // Formats the content of a replica's Numbers frame as JSON.
    std::string predictionsText(std::string_view scores) const;

private:
    std::string answersText(std::string_view answers) const;
    std::size_t classOf(std::span<const double> probabilities) const;
    void encodeImage(const Json& instance, std::string& frames) const;

    ModelManifest m_manifest;
    RowCodec m_codec{m_manifest};
    std::unordered_map<std::string, std::size_t> m_features; // by name, also in lower case
    Contract m_contract;
    std::unordered_map<std::string, std::string> m_promised; // the contract's names, also in lower case
    std::vector<std::optional<std::size_t>> m_listed;        // the feature at each place of a list
    Strings m_answers;
    Strings m_quotedClasses;
    std::vector<std::size_t> m_classOrder; // the contract's order of classes
    std::optional<std::size_t> m_positive; // the class that m_threshold is for
    double m_threshold = 0;
};

} // namespace trainyard
