#pragma once

#include "workers/statistics/predictions.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace trainyard {

// Rows whose difficulty all models share, and models that differ in skill and in their own errors.
class MadeUpRows {
public:
    struct Shape {
        std::size_t rows = 200;
        std::size_t classes = 2; // 0 for regression
        double positives = 0.4;
        std::size_t groupSize = 1; // a model's own error is mostly the same within a group
    };

    MadeUpRows(const Shape& shape, std::mt19937& random) : m_shape(shape), m_random(random)
    {
        for (std::size_t label = 0; label < shape.classes; ++label)
            m_rows.classes.push_back(toText(label));
        m_rows.knownClasses = shape.classes;
        for (std::size_t row = 0; row < shape.rows; ++row) {
            m_rows.rows.push_back(static_cast<std::int64_t>(row));
            groups.push_back(row / shape.groupSize);
            m_rows.actual.push_back(shape.classes == 0 ? noise()
                                    : shape.classes == 2
                                        ? std::bernoulli_distribution(shape.positives)(random)
                                        : static_cast<double>(random() % shape.classes));
            for (std::size_t output = 0; output < width(); ++output)
                m_difficulty.push_back(noise());
        }
    }

    Predictions model(double skill = 1.5)
    {
        Predictions made = m_rows;
        double ofGroup = 0;
        for (std::size_t row = 0; row < made.size(); ++row) {
            if (m_shape.groupSize > 1 && row % m_shape.groupSize == 0)
                ofGroup = noise();
            Numbers scores;
            for (std::size_t output = 0; output < width(); ++output)
                scores.push_back(m_difficulty[row * width() + output] + noise() / 2);
            if (made.isRegression()) {
                made.predicted.push_back(made.actual[row] + (scores[0] + ofGroup) / skill);
                continue;
            }
            scores[made.actualClass(row)] += skill + ofGroup;
            made.predicted.push_back(static_cast<double>(std::ranges::max_element(scores) - scores.begin()));
            double total = 0;
            for (double& score : scores)
                total += score = std::exp(score);
            for (const double score : scores)
                made.probabilities.push_back(score / total);
        }
        return made;
    }

    std::vector<std::uint64_t> groups;

private:
    std::size_t width() const { return std::max<std::size_t>(m_shape.classes, 1); }
    double noise() { return m_noise(m_random); }

    Shape m_shape;
    std::mt19937& m_random;
    std::normal_distribution<double> m_noise;
    Predictions m_rows;
    Numbers m_difficulty;
};

} // namespace trainyard
