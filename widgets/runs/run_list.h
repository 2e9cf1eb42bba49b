#pragma once

#include "charts/chart_layout.h"
#include "kit/controls.h"
#include "kit/engine_link.h"
#include "runs/run_table_model.h"

#include <QLineEdit>
#include <QTableView>

namespace trainyard {

// The table of runs, and what can be done with those that are selected in it.
class RunList : public QWidget {
    Q_OBJECT

public:
    explicit RunList(EngineLink& engine);

    void select(const std::string& id);
    // An empty name stands for every project.
    void setProject(const std::string& project);
    void exportCsv(const QString& file);
    void importFolder(const QString& folder);
    void askForImport();

signals:
    // `charted` also has the baseline.
    void chosen(const trainyard::Strings& ids, const std::vector<trainyard::ChartedRun>& charted);
    void counted(int runs);
    void widthWanted(bool whole);
    // select() has named a run of another project.
    void allProjectsWanted();
    // An empty text takes the notice away.
    void noticed(const QString& text, const QList<trainyard::Choice>& choices = {});
    void informed(const QString& news);

protected:
    void showEvent(QShowEvent*) override { m_rows.request(); }

private:
    void buildTable();
    QMenu* makeMenu();
    void setColumns(const std::optional<Strings>& columns);
    void sortBy(int column);
    api::RunQuery query() const;
    void fetch();
    void present(const std::shared_ptr<const api::RunTable>& table);
    void restoreSelection();
    void announce();
    std::vector<api::Run> selectedRuns() const;
    bool isBaselineSelected() const { return m_baseline && contains(m_selected, m_baseline->id); }
    void editLabels(const QString& field);
    void togglePin();
    void confirmDeletion();
    void callForEach(const std::vector<api::Run>& runs,
                     const std::function<void(EngineClient&, const std::string& id)>& call);

    EngineLink& m_engine;
    RunTableModel m_model;
    std::string m_project;
    std::optional<Strings> m_columns; // none while the engine chooses them
    Strings m_shownColumns;
    std::string m_sort = "started";
    bool m_descending = true;
    Strings m_selected;
    std::string m_sought;               // what select() has named, until the table has arrived
    std::optional<api::Run> m_baseline; // a copy, since the filter may hide its row
    std::string m_baselineLabel;
    std::map<std::string, int> m_colours;
    bool m_presenting = false;
    bool m_confirming = false; // the user is being asked to confirm a deletion
    QLineEdit* m_filter = makeSearchField(RunList::tr("Filter runs"));
    QLabel* m_status = makeParagraph({}, "help");
    QLabel* m_filterError = makeParagraph({}, "error");
    QTableView* m_table = new QTableView;
    QTimer m_soon;
    Refresher m_rows{[this] { fetch(); }};
};

} // namespace trainyard
