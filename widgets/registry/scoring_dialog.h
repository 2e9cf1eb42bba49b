#pragma once

#include "contract/artifacts.h"
#include "kit/controls.h"
#include "kit/latest_call.h"
#include "kit/text_table.h"

#include <QDialog>
#include <QTemporaryDir>

namespace trainyard {

// Scores a file with a version, shows the first predictions, and saves them all.
class ScoringDialog : public QDialog {
    Q_OBJECT

public:
    ScoringDialog(EngineLink& engine, const QString& reference, QString file, QWidget* parent);

    void saveAs(const QString& output);

private:
    fs::path predictions() const { return m_folder->filePath("predictions.csv").toStdString(); }
    void score(const std::string& reference);
    void preview(const std::string& reference);
    void present(const api::PreviewPage& page);

    LatestCall m_call;
    QString m_file;
    // Work that is still running shares it.
    std::shared_ptr<QTemporaryDir> m_folder = std::make_shared<QTemporaryDir>();
    QLabel* m_status = makeParagraph({}, "muted");
    QLabel* m_problem = makeParagraph({}, "error");
    TextTable* m_table = new TextTable(tr("Predictions"));
    QPushButton* m_save;
};

} // namespace trainyard
