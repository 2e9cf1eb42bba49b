#pragma once

#include "contract/artifacts.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

#include <QPlainTextEdit>
#include <QStackedWidget>

namespace trainyard {

class EvaluationView;
class TablePreview;

// Shows what is on a port, in the form that suits its type.
class ArtifactView : public QStackedWidget {
    Q_OBJECT

public:
    explicit ArtifactView(EngineLink& engine);

    void present(const QString& title, const api::Output& output, const std::string& target = {});
    // A table that has yet to be made, as its steps would make it.
    void presentSample(const QString& title, const std::shared_ptr<const api::StepPreview>& sample,
                       const std::string& target);
    // A file outside the artifact store, which `call` fetches. Only the size and path of `file` are needed.
    void presentFile(const QString& title, const api::Output& file, const ApiCall& call);
    void presentNothing(const QString& why, const Choice& choice = {});

private:
    // Returns false if it is shown already.
    bool switchTo(const QString& title, const api::Output& output);
    void presentText(const QString& heading, const ApiCall& call, QString (*describe)(const std::string&));
    void presentContent(const QString& heading, const ApiCall& call);
    void presentImage(const ApiCall& call);
    static QString describeModel(const std::string& manifest);
    static QString describeFile(const std::string& head);

    QString m_title;
    api::Output m_shown;
    std::string m_target;
    std::shared_ptr<const api::StepPreview> m_sample;
    LatestCall m_content;
    EmptyState* m_empty = new EmptyState;
    TablePreview* m_table;
    EvaluationView* m_evaluation;
    QLabel* m_image = makeLabel();
    QPlainTextEdit* m_text = new QPlainTextEdit;
};

} // namespace trainyard
