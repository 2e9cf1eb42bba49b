#pragma once

#include "features/tracking/wandb_records.h"
#include "store/media_store.h"

namespace trainyard {

struct WandbRun {
    std::string id;
    std::string name;
    std::string project;
    std::string notes;
    Strings tags;
    double started = 0;
    double lastTime = 0;
    bool isResumed = false; // `started` is then that of the first part
    std::optional<int> exitCode;
};

// Reads what one run of W&B's client has logged, piece by piece, while its file may still be growing.
class WandbFile {
public:
    struct Piece {
        WandbRun run; // as far as it is known
        MetricBatch batch;
        api::Texts config;
        std::vector<LoggedMedia> media;
        std::uint64_t cursor = 0; // where the next piece begins
        bool more = false;        // another piece may be ready
    };

    struct Place {
        fs::path file;
        fs::path media;
        // The media are still being copied, so a record waits for its files.
        bool isArriving = false;
    };

    // `name` is run-ID.wandb. The first `stored` bytes are read only for what the rest depends on.
    WandbFile(const std::string& name, Place place, std::uint64_t stored);

    // Continues reading in another copy of the run's folder.
    void moveTo(Place place);
    // Returns nothing if there is no further whole record.
    std::optional<Piece> read();
    // Call it once the writer has ended and all has been read. It notes a torn end.
    void finish();
    Strings takeFaults() { return std::exchange(m_faults, {}); }

private:
    // Returns false, with nothing changed, if the record has to wait for its media.
    bool readRecord(std::string_view record, Piece& piece);
    bool readValues(const Json& values, bool isSummary, Piece& piece);
    void readRun(std::string_view record, Piece& piece);
    void addNumber(const std::string& name, double value, bool isSummary, Piece& piece);
    void complain(const std::string& fault);
    bool isNews() const { return m_records.cursor() > m_stored; }

    Place m_place;
    WandbRecords m_records;
    std::uint64_t m_stored;
    std::optional<std::string> m_waiting;
    WandbRun m_run;
    std::int64_t m_step = 0;
    std::map<std::string, double> m_history; // each name's last value; NaN for media
    Strings m_faults;
    int m_complaints = 0;
    bool m_isFinished = false;
};

} // namespace trainyard
