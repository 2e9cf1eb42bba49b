#include "compute/settings_form.h"

namespace trainyard {

SettingsForm::SettingsForm(EngineLink& engine) : m_engine(engine)
{
    QWidget* fields = makeRow({makeField("gpu_hour_price", tr("Price of a GPU-hour")),
                               makeField("kilowatt_hour_price", tr("Price of a kWh")),
                               makeField("currency", tr("Currency")),
                               makeField("alert_after_seconds", tr("Seconds before an alert")), nullptr},
                              0, Theme::kMargin);
    fillWith(this, makeColumn({fields, m_error}, 0, 4));
    m_error->hide();
}

QWidget* SettingsForm::makeField(const std::string& name, const QString& label)
{
    auto* field = m_fields[name] = new QLineEdit;
    field->setAccessibleName(label);
    field->setFixedWidth(160);
    field->setPlaceholderText(tr("Not set"));
    connect(field, &QLineEdit::editingFinished, this, [this, name, field] {
        const QString text = field->text().trimmed();
        const auto number =
            name == "currency"
                ? std::nullopt
                : parseNumber(QString(text).replace(QLocale().decimalPoint(), ".").toStdString());
        call({"PATCH",
              {"settings"},
              {},
              {{name, text.isEmpty() ? Json()
                      : number       ? Json(*number)
                                     : Json(text.toStdString())}}});
    });
    return makeColumn({makeLabel(label, "muted"), field}, 0, 4);
}

void SettingsForm::call(const ApiCall& request)
{
    m_engine.call(this, request, [this](const Result<Json>& settings) {
        m_error->setVisible(!settings);
        if (!settings) {
            m_error->setText(settings.error().what());
            return;
        }
        for (const auto& [name, field] : m_fields) {
            const Json& value = settings->at(name);
            if (!field->hasFocus())
                field->setText(value.is_number()
                                   ? qs(numberText(value)).replace('.', QLocale().decimalPoint())
                                   : textOf(value));
        }
    });
}

} // namespace trainyard
