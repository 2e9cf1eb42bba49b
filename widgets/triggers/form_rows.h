#pragma once

#include "kit/controls.h"

namespace trainyard {

// A field with its label on the left and its help below. All such rows line up.
QWidget* makeFormRow(const QString& label, QWidget* field, const QString& help = {});
QLineEdit* makeTextField(const QString& name, const QString& text = {});
// Replaces what `holder` shows.
void replaceContent(QWidget* holder, QWidget* content);

} // namespace trainyard
