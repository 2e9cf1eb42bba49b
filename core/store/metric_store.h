#pragma once

#include "protocol/metric_lines.h"
#include "store/database.h"

#include <map>

namespace trainyard {

struct MetricPoint {
    std::int64_t step = 0;
    double time = 0;
    double value = 0;
};

// The extremes of a range of steps. NaN is counted apart, and is the extremes only when there is nothing
// else.
struct MetricBucket {
    std::int64_t step = 0; // the least in the bucket
    double least = 0;
    double greatest = 0;
    std::int64_t nanCount = 0;
};

// One process of one attempt.
struct MetricSource {
    std::int64_t step = 0;
    int attempt = 0;
    int rank = 0;
};

// Every point of every series, in chunks that carry their own extremes.
class MetricStore {
public:
    explicit MetricStore(Database& database) : m_database(database) {}

    std::uint64_t cursor(const MetricSource& source);
    // The points and the cursor are stored together, so after a crash each line is stored exactly once.
    // A line without a step continues its series.
    void append(const MetricSource& source, const std::vector<MetricLine>& lines, std::uint64_t cursor);

    // Where several ranks report a name, the lowest one speaks.
    std::map<std::string, double> lastValues(std::int64_t step, int attempt);
    // Without a rank, the lowest that reported the name.
    std::optional<std::int64_t> findSeries(std::int64_t step, int attempt, std::optional<int> rank,
                                           const std::string& name);
    std::vector<MetricPoint> points(std::int64_t series);
    // At most `count` buckets of equal width, in the order of their steps.
    std::vector<MetricBucket> buckets(std::int64_t series, std::int64_t count);

private:
    void extend(const MetricSource& source, const std::string& name, std::vector<MetricPoint> added);
    std::vector<MetricPoint> chunkPoints(std::int64_t series, std::int64_t number);

    Database& m_database;
};

} // namespace trainyard
