#pragma once

#include "kit/controls.h"
#include "kit/field_text.h"

#include <QLineEdit>

namespace trainyard {

// One value under `tune`: a drop-down if it has choices, else a line of text.
class TuneField : public QWidget {
public:
    // `edited` gets null for an emptied field.
    TuneField(const QString& name, const Option& option, FieldForm form,
              std::function<void(const YamlNode&)> edited);

    // Leaves alone what the user is in the middle of typing.
    void present(const YamlNode& value);
    void commit();

private:
    FieldForm m_form;
    std::function<void(const YamlNode&)> m_edited;
    QLineEdit* m_line = nullptr; // one of these two is the control
    ComboBox* m_choices = nullptr;
};

} // namespace trainyard
