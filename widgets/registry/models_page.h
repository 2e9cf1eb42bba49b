#pragma once

#include "common/controls.h"
#include "common/engine_link.h"

#include <QStackedWidget>

namespace trainyard {

class EvaluationView;

// The registry's versions, and the chosen one's evaluation.
class ModelsPage : public QStackedWidget {
    Q_OBJECT

public:
    explicit ModelsPage(EngineLink& engine);
    // NAME@VERSION
    void showVersion(const QString& reference);

signals:
    void runWanted(const std::string& run);
    void pipelinesWanted();

private:
    void fetch();
    void presentList();
    void presentVersion();
    const Json& currentVersion() const;

    EngineLink& m_engine;
    Json m_versions;
    QString m_wanted;
    QTreeWidget* m_list = makeList({tr("Version"), tr("Aliases"), tr("Score"), tr("Registered")});
    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_details = makeParagraph({}, "muted");
    QStackedWidget* m_body = new QStackedWidget;
    EvaluationView* m_evaluation;
    Refresher m_listing{[this] { fetch(); }};
};

} // namespace trainyard
