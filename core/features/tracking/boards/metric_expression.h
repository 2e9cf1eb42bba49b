#pragma once

#include "base/text.h"

#include <memory>
#include <span>

namespace mu {
class Parser;
}

namespace trainyard {

// Arithmetic on metrics and parameters, such as: val/loss - train/loss, or exp("eval loss"). A name may hold
// slashes, so a division has spaces around it.
class MetricExpression {
public:
    // Throws if the text is not one expression with at least one name.
    explicit MetricExpression(const std::string& text);
    ~MetricExpression();

    // Each once, in the order of their first use.
    const Strings& names() const { return m_names; }
    bool isOneName() const { return m_isOneName; }
    // Takes a value for each name.
    double evaluate(std::span<const double> values);

private:
    std::string withVariables(const std::string& text);

    Strings m_names;
    std::vector<double> m_variables;
    std::unique_ptr<mu::Parser> m_parser;
    bool m_isOneName = false;
};

} // namespace trainyard
