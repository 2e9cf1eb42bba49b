#pragma once

#include "contract/step_files.h"
#include "graph/run_watch.h"
#include "kit/controls.h"

#include <QStackedWidget>

namespace trainyard {

class ArtifactView;

// The steps' outputs, the files that they logged and those that they left in their working folders, with a
// preview of the chosen one.
class RunArtifacts : public QStackedWidget {
    Q_OBJECT

public:
    explicit RunArtifacts(RunWatch& run);

signals:
    void failed(const QString& cause);

protected:
    void showEvent(QShowEvent*) override;

private:
    struct Entry {
        std::string step;
        std::string name;
        api::Output artifact;
        bool left = false; // in the working folder, so not in the artifact store
        std::string link;  // a symbolic link's target

        bool operator==(const Entry& other) const;
    };

    struct LeftFiles {
        api::StepFiles shown;
        std::size_t more = 0;
    };

    using Stage = std::pair<State, int>; // a step's state and number of attempts

    static LeftFiles shownPartOf(api::StepFiles listing);
    ApiCall downloadOf(const Entry& entry) const;
    void present();
    void fetchLeftFiles();
    static void addOutputs(const std::string& step, const api::Outputs& outputs, std::vector<Entry>& entries);
    void addLeftFiles(const std::string& step, std::vector<Entry>& entries) const;
    void preview();
    void save();
    void copyLeftFiles();
    std::optional<Entry> chosen() const;

    RunWatch& m_run;
    std::vector<Entry> m_entries; // in the list's order
    std::string m_listedRun;
    std::map<std::string, Stage> m_listedStages;  // by step, when its files were asked for
    std::map<std::string, LeftFiles> m_leftFiles; // by step
    EmptyState* m_empty = new EmptyState;
    QLabel* m_status = makeLabel({}, "muted");
    QTreeWidget* m_list = makeList({tr("Step"), tr("Artifact"), tr("Type"), tr("Size")});
    QPushButton* m_save = makeButton(tr("Save as…"), [this] { save(); });
    QPushButton* m_copyAll = makeButton(tr("Copy out all files…"), [this] { copyLeftFiles(); });
    ArtifactView* m_preview;
};

} // namespace trainyard
