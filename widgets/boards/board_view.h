#pragma once

#include "boards/panel_grid.h"
#include "kit/controls.h"

#include <QCheckBox>
#include <QStackedWidget>

namespace trainyard {

// One of the workspace's boards, for the chosen runs or for those that it keeps. Each edit is saved at once,
// as a revision.
class BoardView : public QWidget {
    Q_OBJECT

public:
    explicit BoardView(EngineLink& engine);

    void setRuns(const std::vector<ChartedRun>& runs);
    // HTML or PDF, by the file's extension.
    void exportTo(const QString& file);

signals:
    void runWanted(const std::string& id);

protected:
    void showEvent(QShowEvent*) override { fetch(m_board.head.name); }

private:
    struct Listing {
        Strings names;
        api::Board board;
        std::vector<ChartedRun> kept;
    };

    QWidget* makeToolbar();
    void fillMenu(QMenu& menu);
    void showPanelMenu(std::size_t panel, QPoint place);
    void fetch(const std::string& name);
    void present();
    const std::vector<ChartedRun>& shownRuns() const { return m_board.layout.runs.empty() ? m_runs : m_kept; }
    Strings shownIds() const;
    // Starts from the runs' metrics, unless it is given a layout.
    void create(const std::optional<api::BoardLayout>& layout, const QString& name,
                const QString& problem = {});
    // A place past the end adds the panel.
    void edit(std::size_t place, const api::BoardPanel& panel, const QString& problem = {});
    // Without `refused`, a refusal goes to the banner.
    void save(const api::BoardLayout& layout, const std::function<void(const Error&)>& refused = {});
    void restore(std::int64_t revision);
    void confirmDeletion();

    EngineLink& m_engine;
    LatestCall m_listing{m_engine};
    std::vector<ChartedRun> m_runs;
    std::vector<ChartedRun> m_kept;
    api::Board m_board;                  // without a name while there is none
    std::optional<std::size_t> m_edited; // the panel to scroll to, once it has been saved
    ComboBox* m_choices = new ComboBox;
    QCheckBox* m_keep = new QCheckBox(tr("Keep these runs"));
    QWidget* m_toolbar = nullptr;
    Banner* m_banner = new Banner;
    EmptyState* m_empty = new EmptyState;
    PanelGrid* m_grid;
    QStackedWidget* m_pages = new QStackedWidget;
};

} // namespace trainyard
