#include "endpoints/try_form.h"

#include "base/shell.h"
#include "contract/monitoring.h"
#include "endpoints/endpoint_cards.h"
#include "kit/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScrollArea>
#include <QSplitter>

namespace trainyard {

TryForm::TryForm(EngineLink& engine) : m_building(engine), m_sending(engine), m_rangesCall(engine)
{
    for (const auto& [text, name] :
         {std::pair(m_body, tr("The request's body")), std::pair(m_curl, tr("The curl line")),
          std::pair(m_answer, tr("The answer"))}) {
        text->setAccessibleName(name);
        text->setFont(Theme::codeFont());
        text->setReadOnly(text != m_body);
        text->setTabChangesFocus(true);
    }
    m_outliers->setAccessibleName(tr("Unusual values"));
    m_verdict->setAccessibleName(tr("The prediction"));
    m_answer->setPlaceholderText(tr("The answer appears here. Requests from this form are not logged."));
    connect(m_body, &QPlainTextEdit::textChanged, this, &TryForm::showCurl);
    auto* fields = new QWidget;
    fields->setLayout(m_form);
    auto* scroll = new QScrollArea;
    scroll->setAccessibleName(tr("Fields of the row"));
    scroll->setWidgetResizable(true);
    scroll->setWidget(fields);
    const auto copy = [this] { QGuiApplication::clipboard()->setText(curlLine(m_token)); };
    QWidget* right = makeColumn({makeRow({makeButton(
                                              tr("Send"), [this] { send(); }, "accent"),
                                          m_verdict, nullptr}),
                                 m_outliers, m_answer,
                                 makeRow({makeLabel(tr("FROM A TERMINAL"), "section"), nullptr,
                                          makeButton(tr("Copy, with the token"), copy)}),
                                 m_curl},
                                Theme::kMargin, Theme::kGap);
    m_verdict->setWordWrap(false);
    fillWith(this, makeSplitter("try", Qt::Horizontal, {scroll, right}, {440, 520}, 1));
    m_form->addRow(m_body);
}

void TryForm::present(const api::Endpoint& endpoint)
{
    m_url = endpoint.url;
    // One endpoint's token and row must not go to another, even if its own never arrive.
    if (std::exchange(m_endpoint, endpoint.name) != endpoint.name) {
        m_building.cancel();
        m_sending.cancel();
        m_builtFor.clear();
        build({}, {});
        m_body->clear();
        m_curl->clear();
    }
    const auto main = std::ranges::max_element(endpoint.versions, {}, &api::ServedVersion::percent);
    if (main == endpoint.versions.end())
        return;
    const std::string model = main->model;
    const std::string subject = phrase("%1 %2 %3", m_endpoint, m_url, model);
    if (std::exchange(m_builtFor, subject) == subject)
        return;
    m_building.perform(
        [name = m_endpoint, model](EngineClient& client) {
            return std::pair(client.call(api::getEndpointAccess, {name}),
                             client.call(api::getVersion, {model}).schema);
        },
        [this](const Result<std::pair<api::EndpointAccess, api::ModelSchema>>& found) {
            if (!found)
                m_answer->setPlainText(found.error().what());
            else
                build(found->first, found->second);
        });
}

void TryForm::build(const api::EndpointAccess& access, const api::ModelSchema& schema)
{
    while (m_form->rowCount() > 1)
        m_form->removeRow(1);
    m_fields.clear();
    m_rangesCall.cancel();
    m_ranges.reset();
    showOutliers();
    m_token = qs(access.token);
    const Json& example = access.example;
    for (const auto& input : schema.inputs) {
        // An MLflow signature may leave its inputs unnamed.
        if (!input.name.is_string())
            continue;
        const std::string name = input.name;
        if (!example.contains(name) || example.at(name).is_array())
            continue;
        auto* choices = input.categories ? new ComboBox : nullptr;
        if (choices) {
            choices->setEditable(true);
            for (const auto& category : input.categories.value_or(decltype(input.categories)::value_type()))
                choices->addItem(textOf(category));
        }
        QLineEdit* field = m_fields[name] = choices ? choices->lineEdit() : new QLineEdit;
        field->setText(textOf(example.at(name)));
        field->setPlaceholderText(tr("missing"));
        field->setAccessibleName(qs(name));
        field->setProperty("numeric", example.at(name).is_number());
        connect(field, &QLineEdit::textChanged, this, &TryForm::showCurl);
        connect(field, &QLineEdit::textChanged, this, &TryForm::fetchRanges);
        connect(field, &QLineEdit::returnPressed, this, &TryForm::send);
        m_form->addRow(makeLabel(qs(name)), choices ? static_cast<QWidget*>(choices) : field);
    }
    m_body->setVisible(m_fields.empty());
    m_body->setPlainText(
        qs(jsonText({{"instances", Json::array({example.is_null() ? Json::object() : example})}})));
    m_answer->clear();
    m_verdict->clear();
    showCurl();
}

Json TryForm::request() const
{
    Json row;
    for (const auto& [name, field] : m_fields) {
        const std::string typed = field->text().trimmed().toStdString();
        const bool number = field->property("numeric").toBool() && Json::accept(typed);
        row[name] = typed.empty() ? Json() : number ? Json::parse(typed) : Json(typed);
    }
    if (!m_fields.empty())
        return {{"instances", Json::array({row})}};
    const Json typed = Json::parse(m_body->toPlainText().toStdString(), nullptr, false);
    return typed.is_object() ? typed : Json();
}

void TryForm::fetchRanges()
{
    showOutliers();
    if (m_ranges)
        return;
    m_ranges.emplace();
    m_rangesCall.call(api::getMonitoring, {m_endpoint}, [this](const Result<api::MonitoringReport>& report) {
        auto& ranges = m_ranges.emplace();
        for (const auto& feature : report ? report->features : std::vector<api::MonitoredFeature>()) {
            // The first and the last bin are for what lies outside the training rows.
            if (feature.training && !feature.categorical && feature.bins.size() > 2)
                ranges[feature.name] = {feature.bins[1].get<double>(), feature.bins.back().get<double>()};
        }
        showOutliers();
    });
}

void TryForm::showOutliers()
{
    QStringList remarks;
    for (const auto& [name, field] : m_fields) {
        const auto value = parseNumber(field->text().trimmed().toStdString());
        if (!value || !m_ranges || !m_ranges->contains(name) || !field->property("numeric").toBool())
            continue;
        // The histograms are in single precision.
        if (const auto [least, most] = m_ranges->at(name);
            static_cast<float>(*value) < least || static_cast<float>(*value) > most)
            remarks << tr("%1 is outside what the model saw in training, about %2 to %3.")
                           .arg(qs(name), qs(roundedText(least, 4)), qs(roundedText(most, 4)));
    }
    m_outliers->setText(remarks.join('\n'));
    m_outliers->setVisible(!remarks.isEmpty());
}

QString TryForm::curlLine(const QString& token) const
{
    const std::string bearer =
        m_token.isEmpty() ? "" : phrase("-H \"Authorization: Bearer %1\" ", token.toStdString());
    return qs(phrase("curl %1-H 'Content-Type: application/json' -d %2 %3", bearer,
                     shellQuoted(jsonText(request())), shellQuoted(m_url)));
}

void TryForm::showCurl()
{
    m_curl->setPlainText(curlLine("$TOKEN"));
}

void TryForm::send()
{
    m_verdict->clear();
    if (request().is_null()) {
        m_answer->setPlainText(tr("The body is not a JSON object."));
        return;
    }
    m_sending.call(api::tryEndpoint, {m_endpoint, request().get<std::map<std::string, Json>>()},
                   [this](const Result<api::EndpointReply>& reply) {
                       reply ? showReply(*reply) : m_answer->setPlainText(reply.error().what());
                   });
}

void TryForm::showReply(const api::EndpointReply& reply)
{
    m_answer->setPlainText(reply.error().is_null() ? qs(jsonText(reply.answer, 2)) : textOf(reply.error()));
    const QString said =
        reply.status != 200 ? tr("Status %1").arg(reply.status) : textOf(reply.firstPrediction());
    m_verdict->setText(
        tr("%1  ·  %2")
            .arg(said.isEmpty() ? tr("Answered") : said, EndpointCards::milliseconds(reply.seconds)));
}

} // namespace trainyard
