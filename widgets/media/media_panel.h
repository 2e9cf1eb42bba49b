#pragma once

#include "charts/chart_layout.h"
#include "contract/media.h"
#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QListWidget>
#include <QPlainTextEdit>
#include <QStackedWidget>
#include <QTemporaryDir>

namespace trainyard {

class Plot;
class TextTable;

// Shows what one step of one run logged under a name, at one training step. It keeps only what is on the
// screen, and asks for one training step at a time, so a slider may pass over any number of them.
class MediaPanel : public QWidget {
    Q_OBJECT

public:
    explicit MediaPanel(EngineLink& engine);

    void present(const ChartedRun& run, const QString& title, const api::ReadMedia& wanted);
    // The training step that is on the screen.
    std::optional<std::int64_t> shownStep() const { return m_shown.at; }

signals:
    void runWanted(const std::string& id);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Loaded {
        api::MediaItems found;
        QSize tile;
        std::vector<QImage> pictures; // by item, for images and sounds
    };

    void load();
    void showLoaded(const Loaded& loaded);
    void showPictures(const Loaded& loaded);
    void showHistogram(const api::MediaHistogram& histogram);
    void showNote(const QString& text);
    // The selected item, or else the last.
    const api::MediaItem* currentItem() const;
    void open();
    void save();

    EngineLink& m_engine;
    Refresher m_loading{[this] { load(); }};
    api::ReadMedia m_wanted;
    int m_colour = 0;
    api::MediaItems m_shown;
    std::shared_ptr<QTemporaryDir> m_opened; // has the files that other programs were given

    QPushButton* m_title = makeButton({}, [this] { emit runWanted(m_wanted.run); }, "link");
    QLabel* m_facts = makeLabel({}, "muted");
    QPushButton* m_open = makeButton({}, [this] { open(); });
    QPushButton* m_save = makeButton(tr("Save…"), [this] { save(); });
    QStackedWidget* m_pages = new QStackedWidget;
    EmptyState* m_note = new EmptyState;
    QListWidget* m_gallery = new QListWidget;
    QPlainTextEdit* m_text = new QPlainTextEdit;
    // These are made when they are first needed.
    TextTable* m_table = nullptr;
    Plot* m_plot = nullptr;
};

} // namespace trainyard
