#pragma once

#include "features/tracking/run_facts.h"

namespace trainyard {

// What a user types to narrow a table of runs, such as: churn tag:baseline loss<0.3 "second try"
class RunFilter {
public:
    // Throws on an invalid comparison.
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

// A column, or else the last value of a metric, a parameter or a tag of that name. Null if the run has none.
Json valueNamed(const std::string& name, RunFacts& facts);

// Reads a number, or a number written as text, which is how MLflow's parameters hold them.
std::optional<double> numberIn(const Json& value);

} // namespace trainyard
