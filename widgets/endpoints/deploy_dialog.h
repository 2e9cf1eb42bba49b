#pragma once

#include "contract/endpoints.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

#include <QCheckBox>
#include <QDialog>
#include <QLineEdit>

namespace trainyard {

// Asks where to serve a version or an alias, and stays open until that has worked.
class DeployDialog : public QDialog {
    Q_OBJECT

public:
    DeployDialog(EngineLink& engine, const QStringList& models, const QString& model, QWidget* parent);

signals:
    void deployed(const std::string& endpoint, const QString& model);

private:
    void followModel();
    void describeEndpoint();
    void deploy();
    void presentFailure(QString cause);

    EngineLink& m_engine;
    LatestCall m_listing{m_engine};
    std::vector<api::Endpoint> m_endpoints;
    ComboBox* m_model = new ComboBox;
    QLineEdit* m_name = new QLineEdit;
    QLabel* m_existing = makeParagraph({}, "help");
    QLineEdit* m_percent = new QLineEdit(QStringLiteral("100"));
    QWidget* m_share = makeColumn({makeLabel(tr("Percent of the traffic")), m_percent}, 0, Theme::kGap);
    QLineEdit* m_command = new QLineEdit;
    QLabel* m_problem = makeParagraph({}, "error");
    QCheckBox* m_newContract = new QCheckBox(tr("Its callers are ready for a new contract"));
    QPushButton* m_deploy = makeButton(tr("Deploy"), [this] { deploy(); }, "accent");
};

} // namespace trainyard
