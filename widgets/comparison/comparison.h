#pragma once

#include "client/http_client.h"
#include "kit/text.h"
#include "kit/theme.h"

namespace trainyard {

// The engine's comparison of some versions, of which the first is the baseline, and the way to its details.
struct Comparison {
    // Null while the answer is on its way. The window presents its cards again when it has come.
    using Fetch = std::function<const Result<Json>*(const ApiCall&)>;

    const Json& operator[](std::string_view field) const { return member(*answer, field); }
    std::size_t count() const { return (*this)["versions"].size(); }
    const Json& version(std::size_t index) const { return (*this)["versions"].at(index); }
    QString reference(std::size_t index) const { return textOf(version(index).at("reference")); }
    QString metric() const { return textOf((*this)["metric"]); }
    QStringList classes() const;
    bool hasRows() const { return (*this)["same_rows"] == true && (*this)["rows"] != 0; }
    // "95%"
    QString level() const;

    ApiCall detailCall(const std::string& detail, QueryValues query = {}) const;
    ApiCall differenceCall(std::size_t index) const;

    std::shared_ptr<const Json> answer;
    Fetch fetch;
    std::size_t candidate = 1; // the version that is set against the baseline, where only two can be shown
};

// The bounds of `[low, high]`; NaN if it is not there.
std::pair<double, double> boundsOf(const Json& interval);
double numberOf(const Json& value);

// With as many decimals as suit a number of the size of `like`, so that a column of them lines up.
QString fixedText(double value, double like);
QString signedText(double value, double like);
QString rangeText(const Json& interval, double like);
QString signedRangeText(const Json& interval, double like);
QString countText(const Json& count);

StateLook verdictLook(const Json& verdict);

} // namespace trainyard
