#pragma once

#include "features/tracking/event_file.h"
#include "features/tracking/mlflow_media_folder.h"
#include "features/tracking/mlflow_run_folder.h"
#include "features/tracking/wandb_file.h"
#include "protocol/event_folders.h"

namespace trainyard {

// Finds and reads the event files, MLflow stores and W&B runs that an attempt writes in its working folder.
// It only accesses files, so any thread may use it, one at a time.
class FolderReader {
public:
    struct Events {
        std::string cursorName;
        fs::path folder; // the event file's folder, relative to the working folder
        EventFile::Piece piece;
    };

    struct WandbNews {
        std::string cursorName;
        WandbFile::Piece piece;
    };

    struct MlflowMedia {
        std::string run; // it is among `runs`, or has been
        MlflowMediaFolder::File file;
        std::string digest; // for the caller, once it has stored the content
        std::uint64_t size = 0;
    };

    struct Findings {
        std::vector<Events> events;
        std::vector<LoggedRun> runs; // oldest first
        std::vector<MlflowMedia> mlflowMedia;
        std::vector<WandbNews> wandb; // oldest run first
        Strings faults;
        bool more = false; // calling read() again at once would find more
    };

    // `sharedEvents` has live copies of the event files of a working folder on a target. What was logged
    // before `since` is left out. `cursors` say how far event files have been stored.
    FolderReader(fs::path workingFolder, fs::path sharedEvents, double since,
                 std::map<std::string, std::uint64_t> cursors);

    Findings read(bool scriptEnded);

private:
    // One event file, which may lie in several places after it was copied, moved or fetched from a target.
    struct Writer {
        fs::path folder;
        std::vector<fs::path> copies;
        EventFile file;
    };

    // The same for one folder of a W&B run.
    struct WandbWriter {
        std::set<fs::path> copies;
        std::optional<WandbFile> file;
        bool isOld = false;
    };

    void search();
    void noteWandbFile(const fs::path& path);
    void readWandb(const std::string& cursorName, WandbWriter& writer, bool scriptEnded, Findings& findings);
    void identify(const fs::path& root, const fs::path& name);
    void readEvents(Findings& findings);

    fs::path m_workingFolder;
    fs::path m_sharedEvents;
    double m_since;
    std::map<std::string, std::uint64_t> m_cursors;
    TrackingSearch m_search;
    std::set<std::pair<fs::path, fs::path>> m_unidentified; // root and name
    std::set<fs::path> m_identified;
    std::map<std::pair<double, std::string>, Writer> m_writers; // by creation time and cursor name
    std::map<fs::path, MlflowDatabase> m_databases;
    std::map<fs::path, MlflowRunFolder> m_runFolders;
    std::set<std::string> m_mlflowRuns;
    std::map<fs::path, MlflowMediaFolder> m_mediaFolders;
    std::map<std::string, WandbWriter> m_wandbWriters; // by cursor name
};

} // namespace trainyard
