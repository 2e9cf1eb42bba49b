#pragma once

#include "comparison/answer_cache.h"
#include "contract/comparison_details.h"
#include "contract/differences.h"
#include "kit/text.h"
#include "kit/theme.h"

#include <cmath>

namespace trainyard {

// The engine's comparison of some versions, of which the first is the baseline, and access to its details.
struct Comparison {
    const api::Comparison* operator->() const { return answer.get(); }
    std::size_t count() const { return answer->versions.size(); }
    const api::ComparedVersion& version(std::size_t index) const { return answer->versions.at(index); }
    QString reference(std::size_t index) const { return qs(version(index).identity.reference); }
    const api::ComparedScore& score(std::size_t index, const std::string& metric) const
    {
        return version(index).metrics.at(metric);
    }
    // One version is shown on its own, as both baseline and candidate.
    bool isAlone() const { return count() == 1; }
    QString metric() const { return qs(answer->metric); }
    QStringList classes() const;
    bool hasRows() const { return answer->rows != 0; }
    // "95%"
    QString level() const;

    // These return null while the answer is on its way. The window presents its cards again when it has come.
    const Result<api::ModelDifference>* difference(std::size_t index) const;
    const Result<api::ComparedLatency>* latency() const;

    std::shared_ptr<const api::Comparison> answer;
    AnswerCache* details = nullptr;
    std::size_t candidate = 1; // the version that is set against the baseline, where only two can be shown
};

// With as many decimals as suit a number of the size of `like`, so that a column of them lines up.
QString fixedText(double value, double like);
QString signedText(double value, double like);
QString rangeText(const api::ScoreInterval& interval, double like);
QString signedRangeText(const api::ScoreInterval& interval, double like);

template <typename Count>
QString countText(Count count)
{
    return fixedText(std::round(static_cast<double>(count)), 1000);
}

StateLook verdictLook(api::Verdict verdict);

} // namespace trainyard
