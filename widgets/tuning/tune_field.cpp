#include "tuning/tune_field.h"

namespace trainyard {

TuneField::TuneField(const QString& name, const Option& option, FieldForm form,
                     std::function<void(const YamlNode&)> edited)
    : m_form(form), m_edited(std::move(edited))
{
    QWidget* control = nullptr;
    if (option.choices.empty()) {
        control = m_line = new QLineEdit;
        m_line->setPlaceholderText(textOf(option.fallback));
        connect(m_line, &QLineEdit::editingFinished, this, &TuneField::commit);
    } else {
        control = m_choices = new ComboBox;
        for (const auto& choice : option.choices)
            m_choices->addItem(qs(choice));
        m_choices->setPlaceholderText(textOf(option.fallback));
        connect(m_choices, &QComboBox::textActivated, this,
                [this](const QString& text) { m_edited(yamlText(text.toStdString())); });
    }
    control->setAccessibleName(name);
    control->setAccessibleDescription(qs(option.help));
    control->setToolTip(plainTip(qs(option.help)));
    control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFocusProxy(control);
    fillWith(this, control);
}

void TuneField::present(const YamlNode& value)
{
    const QString text = qs(fieldText(m_form, value));
    if (m_choices) {
        if (!text.isEmpty() && m_choices->findText(text) < 0)
            m_choices->addItem(text);
        m_choices->setCurrentIndex(m_choices->findText(text.isEmpty() ? m_choices->placeholderText() : text));
    } else if (!m_line->isModified() && m_line->text() != text) {
        m_line->setText(text);
        m_line->setCursorPosition(0);
    }
}

void TuneField::commit()
{
    if (!m_line || !m_line->isModified())
        return;
    m_line->setModified(false);
    m_edited(fieldValue(m_form, m_line->text().toStdString()));
}

} // namespace trainyard
