#pragma once

#include "protocol/metric_lines.h"
#include "store/database.h"
#include "store/extent.h"

#include <map>
#include <span>

namespace trainyard {

// One process of one attempt.
struct MetricSource {
    std::int64_t step = 0;
    int attempt = 0;
    int rank = 0;
};

// Points on their way into the store.
struct MetricBatch {
    // A point with this step number gets the next step of its series.
    static constexpr std::int64_t kNextStep = INT64_MIN;

    // What it means when a series goes back to an earlier step.
    enum class Dialect : std::uint8_t {
        MetricsFile, // also event files: a resume, if it repeats any step but the first
        Mlflow,      // no meaning, as steps may come in any order; a resent point is dropped
        Printed,     // as MetricsFile; read from the log, and kept only while the step reports nothing itself
    };

    struct Series {
        std::vector<MetricPoint> points;
        // The writer started anew, so a first point that is not past the series' last is a resume.
        bool restarted = false;
    };

    std::map<std::string, Series, std::less<>> series;
    Dialect dialect = Dialect::MetricsFile;

    void add(const std::string& name, const MetricPoint& point) { series[name].points.push_back(point); }
    void add(const MetricLine& line, double arrival);
};

// Writes every point of every series. Curve reads them.
class MetricStore {
public:
    explicit MetricStore(Database& database) : m_database(database) {}

    // Returns whether the batch created a series.
    bool append(const MetricSource& source, MetricBatch batch);
    // Rewinds the source's series whose names start with `prefix` to that step, even if they never report
    // again.
    void rewind(const MetricSource& source, const std::string& prefix, std::int64_t step, double time);
    // Like rewind(), for one series.
    void rewindSeries(const MetricSource& source, const std::string& name, const MetricPoint& to);
    // Leaves out what was read from the log.
    bool has(const MetricSource& source, const std::string& name);
    // Does nothing if the source has a series of the new name.
    void rename(const MetricSource& source, const std::string& name, const std::string& newName);

    // Call it in the transaction that stores the points, so that each is stored exactly once even after a
    // crash.
    void setCursor(const MetricSource& source, const std::string& file, std::uint64_t bytes);
    std::uint64_t cursor(const MetricSource& source, const std::string& file);
    std::map<std::string, std::uint64_t> cursors(const MetricSource& source);

    // Leaves out the agent's readings, the layers' norms, and what was read from the log. If several ranks
    // report a name, the lowest rank's value is used.
    std::map<std::string, double> lastValues(std::int64_t step, int attempt);
    // The same for what was read from the log. That is a guess, so it is for showing and decides nothing.
    std::map<std::string, double> lastPrintedValues(std::int64_t step, int attempt);
    // Whether the step's metrics were read from its log. If one was, all were.
    bool arePrinted(std::int64_t step);
    // Whether the step has a metric that was not read from its log.
    bool hasReported(std::int64_t step);
    void erasePrinted(const MetricSource& source);
    // Returns the series of all the step's attempts, as pairs of name and rank.
    std::vector<std::pair<std::string, int>> seriesOf(std::int64_t step);
    // The name of the metric with the most points, leaving the agent's readings aside.
    std::optional<std::string> busiestSeries(std::int64_t step);
    // Returns the name and last value of a series that has either name. Uses the lowest rank, in its latest
    // attempt.
    std::optional<std::pair<std::string, double>> lastOfEither(std::int64_t step, const std::string& name,
                                                               const std::string& otherName);
    void erase(std::int64_t step);

    // Moves the points that the first format stored into blocks. It can be interrupted and repeated.
    void adoptChunks();

private:
    struct Head {
        std::int64_t id = 0;
        std::int64_t count = 0;
        std::int64_t lastStep = -1;
        bool unordered = false;
        double lastValue = 0;
    };

    std::map<std::string, double> lastValues(std::int64_t step, int attempt, bool printed);
    // Returns whether the batch may be stored. The first metric that a step reports replaces the printed
    // ones.
    bool admit(const MetricSource& source, const MetricBatch& batch);
    void eraseSeries(Database::Query ids);
    void extend(Head head, MetricBatch::Series& added, MetricBatch::Dialect dialect);
    void dropStored(const Head& head, std::vector<MetricPoint>& points);
    // Whether the series already has `step` and an earlier step. `unstored` are its latest points, not yet
    // stored.
    bool isResume(const Head& head, std::span<const MetricPoint> unstored, std::int64_t step);
    bool holdsStep(std::int64_t series, std::int64_t step);

    Database& m_database;
};

} // namespace trainyard
