#include "endpoints/deploy_dialog.h"

#include "base/process.h"
#include "contract/model_reference.h"
#include "pipeline/endpoint_options.h"

#include <QIntValidator>
#include <QRegularExpression>

namespace trainyard {

DeployDialog::DeployDialog(EngineLink& engine, const QStringList& models, const QString& model,
                           QWidget* parent)
    : QDialog(parent), m_engine(engine)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Deploy a model"));
    setMinimumWidth(480);
    m_model->setEditable(true);
    m_model->addItems(models);
    m_model->setCurrentText(model);
    m_model->setAccessibleName(tr("Model to deploy"));
    m_name->setAccessibleName(tr("Endpoint name"));
    m_existing->setAccessibleName(tr("About the endpoint"));
    m_percent->setValidator(new QIntValidator(0, 100, m_percent));
    m_percent->setAccessibleName(tr("Share of the traffic"));
    m_command->setPlaceholderText(tr("Only for a model of your own, such as: python3 serve.py"));
    m_command->setAccessibleName(tr("Serving command"));
    m_problem->setAccessibleName(tr("Why it was not deployed"));
    fillWith(this, makeColumn({makeLabel(tr("Model")), m_model,
                               makeParagraph(tr("An endpoint on an alias follows it."), "help"),
                               makeLabel(tr("Endpoint")), m_name, m_existing, m_share,
                               makeLabel(tr("Serving command")), m_command, m_problem, m_newContract, nullptr,
                               makeRow({nullptr, makeButton(tr("Close"), [this] { reject(); }), m_deploy})},
                              Theme::kMargin, Theme::kGap));
    m_problem->hide();
    m_deploy->setDefault(true);
    connect(m_model, &QComboBox::currentTextChanged, this, &DeployDialog::followModel);
    connect(m_name, &QLineEdit::textChanged, this, &DeployDialog::describeEndpoint);
    followModel();
    m_listing.call(api::listEndpoints, {}, [this](const Result<std::vector<api::Endpoint>>& endpoints) {
        if (endpoints)
            m_endpoints = *endpoints;
        describeEndpoint();
    });
}

// An endpoint's name that the user typed stays.
void DeployDialog::followModel()
{
    static const QRegularExpression unfit(QStringLiteral("[^A-Za-z0-9_-]"));
    if (!m_name->isModified())
        m_name->setText(qs(ModelReference(m_model->currentText().toStdString()).name).replace(unfit, "-"));
    describeEndpoint();
}

void DeployDialog::describeEndpoint()
{
    const auto endpoint =
        std::ranges::find(m_endpoints, m_name->text().trimmed().toStdString(), &api::Endpoint::name);
    QStringList served;
    for (const auto& share :
         endpoint == m_endpoints.end() ? std::vector<api::TrafficShare>() : endpoint->traffic)
        served << qs(share.model);
    m_existing->setText(
        served.isEmpty()
            ? tr("A new endpoint.")
            : tr("This endpoint now serves %1. The share below is taken from that.").arg(served.join(", ")));
    m_share->setVisible(!served.isEmpty());
    m_newContract->setChecked(false);
    m_newContract->hide();
}

void DeployDialog::deploy()
{
    const QString model = m_model->currentText().trimmed();
    api::DeployRequest change{.model = model.toStdString(),
                              .percent = m_share->isHidden() ? 100 : m_percent->text().toInt()};
    change.newContract = m_newContract->isChecked();
    if (const std::string typed = m_command->text().trimmed().toStdString(); !typed.empty())
        change.settings.emplace("command", commandIn(typed));
    m_problem->hide();
    m_deploy->setEnabled(false);
    m_deploy->setText(tr("Starting…"));
    m_engine.perform(
        this,
        [name = m_name->text().trimmed().toStdString(), change](EngineClient& client) {
            api::DeployRequest request = change;
            // The only setting that the dialog offers is the command.
            if (!request.settings.empty() && !client.isRemote())
                request.path = environmentValue("PATH");
            return client.call(api::deployEndpoint, {name, request});
        },
        [this, model](const Result<api::Endpoint>& endpoint) {
            if (!endpoint) {
                presentFailure(endpoint.error().what());
                return;
            }
            emit deployed(endpoint->name, model);
            accept();
        });
}

// The engine names the command line's options, for which this dialog has fields.
void DeployDialog::presentFailure(QString cause)
{
    if (cause.contains("--new-contract"))
        m_newContract->show();
    cause.replace("--new-contract", "the box below ticked")
        .replace("--command or --image", "a serving command");
    m_problem->setText(cause.left(900));
    m_problem->show();
    m_deploy->setEnabled(true);
    m_deploy->setText(tr("Deploy"));
    resize(width(), std::max(height(), heightForWidth(width())));
}

} // namespace trainyard
