#pragma once

#include <cmath>
#include <cstdint>

namespace trainyard {

// The mean and standard deviation of the values added so far, by Welford's method.
class Moments {
public:
    void add(double value)
    {
        const double offset = value - m_mean;
        m_mean += offset / static_cast<double>(++m_count);
        m_squares += offset * (value - m_mean);
    }

    std::int64_t count() const { return m_count; }
    double mean() const { return m_mean; }
    // Returns the standard deviation, or 1 if all values are equal.
    double scale() const
    {
        const double deviation = std::sqrt(m_squares / static_cast<double>(m_count));
        return deviation > 1e-12 * std::abs(m_mean) ? deviation : 1;
    }
    // Whether the values could be fractions of a whole, which can also be written as percentages.
    bool areShares() const
    {
        return std::abs(m_mean) + std::sqrt(m_squares / static_cast<double>(m_count)) <= 1.25;
    }

private:
    std::int64_t m_count = 0;
    double m_mean = 0;
    double m_squares = 0;
};

} // namespace trainyard
