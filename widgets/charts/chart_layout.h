#pragma once

#include "charts/chart.h"
#include "client/engine_client.h"

#include <QCoreApplication>

// Decides which charts to show for some runs, and what goes into each. Any thread may use it.
namespace trainyard {

struct ChartedRun {
    std::string id;
    QString label;
    int colour = 0;
    bool isBaseline = false;
    bool isLive = false;

    bool operator==(const ChartedRun&) const = default;
};

struct ChartOptions {
    std::string step; // only this step's charts, if it has any
    bool allRanks = false;
    bool overSeeds = false;
};

// How one of the agent's readings is shown. `name` is without the GPU's UUID.
ChartLook readingLook(std::string_view name);

struct ChartLayout {
    Q_DECLARE_TR_FUNCTIONS(trainyard::ChartLayout)

public:
    // One process of a run.
    struct Source {
        std::size_t run = 0;
        std::string step;
        int rank = 0;
        std::vector<api::UsedGpu> gpus;
        bool fromLog = false;
    };

    struct Curve {
        std::size_t source = 0;
        std::string variant; // @ and a GPU's UUID, or the name of a validation twin or of a layer's series
    };

    struct Entry {
        std::string name;
        QString title;
        QString group;
        std::vector<Curve> curves;
        bool isHeatMap = false; // of one process's layers
    };

    static ChartLayout fetch(EngineClient& client, const std::vector<ChartedRun>& runs,
                             const ChartOptions& options);
    std::vector<api::CurveAddress> addressesOf(const Entry& entry) const;
    // `answer` holds the curves of addressesOf(entry).
    ChartContent contentOf(const Entry& entry, const api::ChartData& answer) const;

    std::vector<ChartedRun> runs;
    // By run; empty unless seeds are averaged. Runs with the same text differ only in their seeds.
    QStringList seedGroups;
    std::vector<Source> sources;
    std::vector<Entry> entries; // in the order of showing, a group's together
    bool hasMetrics = false;    // as opposed to readings alone, which have no steps
};

} // namespace trainyard
