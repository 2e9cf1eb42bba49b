#pragma once

#include "kit/controls.h"
#include "kit/latest_call.h"
#include "pipeline/pipeline.h"

#include <QDialog>
#include <QLineEdit>
#include <QTimer>

namespace trainyard {

// Asks for what a template leaves open: the file and, if it trains, the column to predict and the model's
// name.
class TemplateDialog : public QDialog {
    Q_OBJECT

public:
    // `text` is the template, whose first step takes the file.
    TemplateDialog(EngineLink& engine, std::string text, QWidget* parent);

signals:
    void filledIn(const std::string& text);

private:
    fs::path file() const { return m_file->text().trimmed().toStdString(); }
    void readColumns();
    void presentProblem(const QString& problem);
    void finish();

    LatestCall m_reading;
    std::string m_text;
    Pipeline m_template;
    QTimer m_typing;
    QLineEdit* m_file = new QLineEdit;
    ComboBox* m_target = new ComboBox;
    QLineEdit* m_name = new QLineEdit;
    QLabel* m_problem = makeParagraph({}, "error");
};

} // namespace trainyard
