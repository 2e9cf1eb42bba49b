#pragma once

#include "registry/version_model.h"

#include <QTimer>
#include <QTreeView>

namespace trainyard {

// The table of versions. The selection follows versions, not rows, and an alias can be dragged onto a row.
class VersionList : public QTreeView {
    Q_OBJECT

public:
    explicit VersionList(EngineLink& engine);

    // An empty name stands for every model, and an empty project for every project.
    void narrowTo(const std::string& name, const std::string& search, const std::string& project);
    void setMetric(const std::string& metric);
    // Selects NAME@VERSION and scrolls to it.
    void choose(const std::string& reference);
    void refresh();

    // Null while there is none.
    const api::ModelVersion* current() const { return m_model->version(currentIndex().row()); }
    // Empty when more are selected than can be compared.
    std::vector<api::ModelVersion> selected() const;

    // The steps of a drag, which may start outside the list. Places are on the screen.
    void pullAlias(const std::string& name, const std::string& alias, QPoint place);
    void dropAlias();
    void cancelDrag();

    static constexpr int kMostCompared = 8;

signals:
    void chosenChanged();
    void aliasDropped(const trainyard::api::ModelVersion& version, const std::string& alias);
    void counted(int versions);
    void failed(const QString& cause);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        std::string name;
        std::string alias;
        QPoint place; // in the viewport
        bool begun = false;
    };

    void restart();
    void restore(const VersionRows& positions);
    void fitColumns();
    void noteSelection();
    void sortBy(int column);
    int dropRow() const;

    VersionModel* m_model;
    std::string m_name;
    std::string m_search;
    std::string m_project;
    int m_sortColumn = -1;
    bool m_descending = true;
    Strings m_chosen;       // the current one first
    bool m_seeking = false; // the next rows are to show m_chosen, whatever is selected now
    int m_scrolled = 0;
    std::optional<Drag> m_drag;
    QTimer m_edgeScroll;
};

} // namespace trainyard
