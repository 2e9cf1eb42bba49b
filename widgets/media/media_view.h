#pragma once

#include "media/media_panel.h"

#include <QGridLayout>
#include <QSlider>
#include <QTimer>

namespace trainyard {

// The images, audio, text, tables and histograms of some runs: one name at a time, with the runs side by
// side.
class MediaView : public QWidget {
    Q_OBJECT

public:
    explicit MediaView(EngineLink& engine);

    void setRuns(const std::vector<ChartedRun>& runs);

signals:
    void runWanted(const std::string& id);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    using Key = std::pair<std::string, api::MediaKind>;

    // One step of one run.
    struct Source {
        std::string run;
        std::string step;
        std::vector<std::int64_t> at;
    };

    struct Topic {
        std::vector<Source> sources;
        std::vector<std::int64_t> at; // of all the sources
    };

    using Catalogue = std::map<Key, Topic>;

    static Catalogue fetchCatalogue(EngineClient& client, const std::vector<ChartedRun>& runs);
    static QString kindText(api::MediaKind kind);

    void refresh();
    void listNames();
    void showTopic();
    void showStep();
    void arrangePanels();

    EngineLink& m_engine;
    Refresher m_listing{[this] { refresh(); }};
    QTimer m_poll;
    bool m_isStale = false;
    std::vector<ChartedRun> m_runs;
    Catalogue m_catalogue;
    std::vector<Key> m_listed;
    Key m_chosen;
    std::optional<std::int64_t> m_step; // empty while the slider follows the newest
    std::vector<MediaPanel*> m_panels;

    QStackedWidget* m_pages = new QStackedWidget;
    EmptyState* m_empty = new EmptyState;
    QLineEdit* m_filter = makeSearchField(tr("Filter media"));
    QTreeWidget* m_names = makeList({tr("Name"), tr("Kind")});
    QSlider* m_slider = new QSlider(Qt::Horizontal);
    QLabel* m_stepText = makeLabel();
    QLabel* m_leftOut = makeLabel({}, "muted");
    QGridLayout* m_grid = new QGridLayout;
};

} // namespace trainyard
