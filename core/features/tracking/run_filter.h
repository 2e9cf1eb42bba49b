#pragma once

#include "features/tracking/run_facts.h"

namespace trainyard {

// What a user types to narrow a table of runs, such as: churn tag:baseline loss<0.3 "second try"
class RunFilter {
public:
    // Throws on a comparison that cannot be made.
    explicit RunFilter(const std::string& text);
    bool accepts(RunFacts& facts) const;

private:
    struct Term {
        std::string subject; // empty for a word to look for
        std::string relation;
        std::string value;
    };

    static bool holds(const Term& term, RunFacts& facts);

    std::vector<Term> m_terms;
};

// A number, or a text that spells one, as MLflow's parameters do.
std::optional<double> numberIn(const Json& value);

} // namespace trainyard
