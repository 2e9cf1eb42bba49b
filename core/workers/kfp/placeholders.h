#pragma once

#include "base/json.h"
#include "base/text.h"

namespace trainyard::kfp {

// Fills in Kubeflow's {{$...}} placeholders. One that it does not know stays as it is, and what it fills in
// is not searched again.
class Placeholders {
public:
    // `facts` has the values of the placeholders without a path, such as pipeline_job_name. Both arguments
    // must outlive this object.
    Placeholders(const Json& executorInput, const Json& facts) : m_input(executorInput), m_facts(facts) {}

    std::string expand(std::string_view text) const;
    // Expands every string in the value, including keys. If a string is just one parameter's placeholder, the
    // parameter keeps its type.
    Json expandInside(const Json& value) const;
    // Also expands Concat and IfPresent, so a word may become several, or none.
    Strings expandWords(const Json& words) const;

private:
    std::optional<Json> valueOf(std::string_view placeholder) const;
    std::optional<Json> valueAt(const Strings& path) const;
    bool isPresent(const std::string& input) const;
    void addWords(const Json& element, Strings& words) const;

    const Json& m_input;
    const Json& m_facts;
};

} // namespace trainyard::kfp
