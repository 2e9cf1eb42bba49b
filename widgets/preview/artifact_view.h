#pragma once

#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QPlainTextEdit>
#include <QStackedWidget>

namespace trainyard {

class EvaluationView;
class TablePreview;

// What is on a port, in the form that suits its type.
class ArtifactView : public QStackedWidget {
    Q_OBJECT

public:
    explicit ArtifactView(EngineLink& engine);

    // `output` is an entry of a step's `outputs`.
    void present(const QString& title, const Json& output);
    // A file that `call` fetches. `file` has its `size` and `path`.
    void presentFile(const QString& title, const Json& file, const ApiCall& call);
    void presentNothing(const QString& why, const Choice& choice = {});

private:
    void presentText(const QString& heading, const ApiCall& call, QString (*describe)(const std::string&));
    void presentContent(const QString& title, const QString& heading, const ApiCall& call);
    void presentImage(const ApiCall& call);
    static QString describeModel(const std::string& manifest);
    static QString describeFile(const std::string& head);

    EngineLink& m_engine;
    Json m_shown;
    EmptyState* m_empty = new EmptyState;
    TablePreview* m_table;
    EvaluationView* m_evaluation;
    QLabel* m_image = makeLabel();
    QPlainTextEdit* m_text = new QPlainTextEdit;
};

} // namespace trainyard
