#pragma once

#include "store/blocks.h"

#include <optional>

namespace trainyard {

enum class Axis : std::uint8_t { Step, Time };

// Columns of equal width, with both ends of the range inside them.
struct ColumnGrid {
    Axis axis = Axis::Step;
    double from = 0;
    double to = 0;
    int count = 1;
};

// One metric of one step through all its attempts. Where training went back to an earlier step, what it had
// reported from that step on is abandoned, so that each step is on the curve once.
class Curve {
public:
    enum class Part : std::uint8_t { Kept, Abandoned };

    struct Resume {
        std::int64_t step = 0;
        double time = 0;
    };

    // Without a rank, uses the lowest rank that reported the name. Without an attempt, uses all attempts.
    Curve(Database& database, std::int64_t step, const std::string& name, std::optional<int> rank = {},
          std::optional<int> attempt = {});

    bool exists() const { return !m_stretches.empty(); }
    const std::vector<Resume>& resumes() const { return m_resumes; }

    // The point that arrived last. The curve must exist.
    MetricPoint last() const;
    Extent extent(Part part = Part::Kept) const;
    // The columns that hold points, in order. The nearest point on each side of the range comes too, so that
    // a line can run to the edges.
    std::vector<Extent> columns(const ColumnGrid& grid, Part part = Part::Kept) const;
    // Summarises the curve in at most `count` equal ranges of whole steps.
    std::vector<Extent> buckets(std::int64_t count) const;
    // Visits the points in the order of their arrival.
    void forEachPoint(Part part, const std::function<void(const MetricPoint&)>& visit) const;

private:
    // A range of one block's points, of which those from step `cut` on are abandoned.
    struct Stretch {
        Block block;
        std::int64_t begin = 0;
        std::int64_t end = 0;
        std::int64_t cut = INT64_MAX;
    };

    void addSeries(std::int64_t series, std::vector<std::size_t>& resumeStretches);
    // `takeWhole` returns true if the block's summary is enough for it. Otherwise `takePoints` gets the
    // block's points.
    void scan(Part part, const std::function<bool(const Stretch&)>& takeWhole,
              const std::function<void(std::span<const MetricPoint>)>& takePoints) const;

    Database* m_database;
    std::vector<Stretch> m_stretches;
    std::vector<Resume> m_resumes;
};

} // namespace trainyard
