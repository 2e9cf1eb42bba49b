#include "compute/settings_form.h"

namespace trainyard {
namespace {

// A change names its setting, so that the others stay as they are.
constexpr auto kGpuHourPrice = "gpu_hour_price";
constexpr auto kKilowattHourPrice = "kilowatt_hour_price";
constexpr auto kCurrency = "currency";
constexpr auto kAlertDelay = "alert_after_seconds";

} // namespace

SettingsForm::SettingsForm(EngineLink& engine) : m_engine(engine)
{
    QWidget* fields =
        makeRow({makeField(kGpuHourPrice, tr("Price of a GPU-hour")),
                 makeField(kKilowattHourPrice, tr("Price of a kWh")), makeField(kCurrency, tr("Currency")),
                 makeField(kAlertDelay, tr("Seconds before an alert")), nullptr},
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
            name == kCurrency
                ? std::nullopt
                : parseNumber(QString(text).replace(QLocale().decimalPoint(), ".").toStdString());
        api::ChangeSettings change;
        change.body[name] = text.isEmpty() ? Json() : number ? Json(*number) : Json(text.toStdString());
        m_engine.call(this, api::changeSettings, change, std::bind_front(&SettingsForm::present, this));
    });
    return makeColumn({makeLabel(label, "muted"), field}, 0, 4);
}

void SettingsForm::showEvent(QShowEvent* /*event*/)
{
    m_loading.call(api::getSettings, {}, std::bind_front(&SettingsForm::present, this));
}

void SettingsForm::present(const Result<api::WorkspaceSettings>& settings)
{
    m_error->setVisible(!settings);
    if (!settings) {
        m_error->setText(settings.error().what());
        return;
    }
    const auto fill = [this](const std::string& name, const QString& text) {
        if (QLineEdit* field = m_fields.at(name); !field->hasFocus())
            field->setText(text);
    };
    const auto number = [](std::optional<double> value) {
        return value ? qs(numberText(*value)).replace('.', QLocale().decimalPoint()) : QString();
    };
    fill(kGpuHourPrice, number(settings->gpuHourPrice));
    fill(kKilowattHourPrice, number(settings->kilowattHourPrice));
    fill(kCurrency, qs(settings->currency));
    fill(kAlertDelay, number(settings->alertAfterSeconds));
}

} // namespace trainyard
