#pragma once

#include "features/tracking/printed_line.h"
#include "store/metric_store.h"

namespace trainyard {

// Turns a process's log into curves. It follows the epochs and the progress bars from line to line, to give
// each value a step.
class PrintedMetrics {
public:
    // `text` ends at a line feed or a carriage return. `timeAt` is asked for offsets that do not decrease.
    MetricBatch read(std::string_view text, const std::function<double(std::size_t)>& timeAt);
    // Returns the last state of a bar that never ended.
    MetricBatch finish();
    bool hasFoundAny() const { return !m_series.empty() || m_held || m_dictionary; }

private:
    struct Series {
        std::int64_t counted = -1; // the last step as it was printed
        std::int64_t countedInAll = 0;
        std::int64_t earlier = 0; // the steps of the epochs before
        bool countsFromZero = false;
        std::optional<std::int64_t> epoch;
        MetricPoint last{-1, 0, 0};
    };

    // A bar is drawn again and again, and only its last values at each step count.
    struct Held {
        PrintedLine line;
        double time = 0;
        bool isKeras = false;
    };

    void readLine(QString text, double time);
    bool readKerasBar(const QString& text, double time);
    // Returns what was printed behind the bar.
    QString readTqdmBar(const QString& text, double time);
    void release();
    void releaseDictionary();
    void add(const PrintedLine& line, double time, bool mayRepeat = false);
    std::int64_t stepOf(Series& series, const PrintedLine& line);

    MetricBatch m_batch;
    std::map<std::string, Series> m_series;
    std::optional<Held> m_held;
    std::optional<std::int64_t> m_epoch;    // from a heading
    std::optional<std::int64_t> m_lastStep; // of the latest line that had one
    bool m_isEpochOpen = false;
    // A Trainer's dictionaries have no step, but its bar has.
    std::optional<std::int64_t> m_barStep;
    std::int64_t m_barSteps = 0;
    // The bar may be stale when tqdm wipes it to print a line. Right after that, it is drawn up to date.
    bool m_wasBarWiped = false;
    std::optional<Held> m_dictionary;
};

} // namespace trainyard
