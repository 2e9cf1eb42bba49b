#include "compute/target_form.h"

#include "launch/target_kinds.h"

#include <QProcess>

#include <algorithm>

namespace trainyard {
namespace {

constexpr int kFixedFormRows = 2;

// As QProcess::splitCommand reads it back: three quotes stand for one.
QString listWord(QString item)
{
    item.replace('"', QStringLiteral("\"\"\""));
    if (std::ranges::any_of(std::as_const(item), [](QChar letter) { return letter.isSpace(); }))
        item.prepend('"').append('"');
    return item;
}

} // namespace

TargetForm::TargetForm(EngineLink& engine) : m_engine(engine)
{
    m_name->setAccessibleName(tr("Target name"));
    m_name->setPlaceholderText(tr("What a step's target calls it, such as gpu-box"));
    m_kind->setAccessibleName(tr("Kind of target"));
    for (const auto& kind : targetKinds())
        m_kind->addItem(qs(kind.title));
    connect(m_kind, &QComboBox::currentIndexChanged, this, [this] { showFields({}); });
    m_form->setContentsMargins({});
    m_form->addRow(tr("Name"), m_name);
    m_form->addRow(tr("Kind"), m_kind);
    auto* fields = new QWidget;
    fields->setLayout(m_form);
    fillWith(this, makeColumn({fields, m_error,
                               makeRow({nullptr, makeButton(tr("Cancel"), [this] { hide(); }),
                                        makeButton(
                                            tr("Save and test"), [this] { save(); }, "accent")})},
                              0, Theme::kGap));
    hide();
}

void TargetForm::edit(const std::optional<api::Target>& target)
{
    m_name->setText(target ? qs(target->name) : QString());
    m_name->setEnabled(!target);
    m_kind->setCurrentIndex(target ? static_cast<int>(&targetKind(target->kind) - targetKinds().data()) : 0);
    showFields(target ? target->settings : Json());
    show();
    m_name->setFocus();
}

void TargetForm::showFields(const Json& settings)
{
    while (m_form->rowCount() > kFixedFormRows)
        m_form->removeRow(kFixedFormRows);
    m_fields.clear();
    m_error->hide();
    for (const auto& setting : targetKinds().at(m_kind->currentIndex()).settings) {
        auto* field = m_fields[setting.name] = new QLineEdit;
        const Json& value = member(settings, setting.name);
        QStringList words;
        for (const auto& item : value)
            words << (value.is_array() ? listWord(textOf(item)) : textOf(item));
        field->setText(words.join(' '));
        field->setAccessibleName(qs(setting.label));
        field->setPlaceholderText(qs(setting.help));
        field->setToolTip(plainTip(qs(setting.help)));
        connect(field, &QLineEdit::returnPressed, this, &TargetForm::save);
        m_form->addRow(setting.required ? qs(setting.label) : tr("%1 (optional)").arg(qs(setting.label)),
                       field);
    }
}

void TargetForm::save()
{
    const TargetKind& kind = targetKinds().at(m_kind->currentIndex());
    Json settings = Json::object();
    for (const auto& setting : kind.settings) {
        const QString typed = m_fields.at(setting.name)->text();
        if (setting.kind != TargetSetting::Kind::List)
            settings[setting.name] = typed.toStdString();
        for (const auto& word :
             setting.kind == TargetSetting::Kind::List ? QProcess::splitCommand(typed) : QStringList())
            settings[setting.name].push_back(word.toStdString());
    }
    const auto complain = [this](const QString& text) {
        m_error->setText(text);
        m_error->show();
    };
    const QString name = m_name->text().trimmed();
    if (name.isEmpty()) {
        complain(tr("Give it a name."));
        return;
    }
    if (m_name->isEnabled() && m_taken.contains(name)) {
        complain(tr("There is already a target %1. Edit it, or choose another name.").arg(name));
        return;
    }
    m_engine.call(this, api::defineTarget, {name.toStdString(), {kind.name, settings}},
                  [=, this](const Result<api::Target>& target) {
                      if (!target) {
                          complain(target.error().what());
                          return;
                      }
                      hide();
                      emit saved(name);
                  });
}

} // namespace trainyard
