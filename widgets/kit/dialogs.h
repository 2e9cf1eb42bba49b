#pragma once

#include "contract/tracking.h"

#include <QWidget>

namespace trainyard {

// Returns at once. `action` is the text of the button that accepts, if not Apply.
void openDialog(QWidget* parent, const QString& title, QWidget* content,
                const std::function<void()>& accepted, const QString& action = {});

// Compares labels of the form NAME=VALUE with the edited text that listed them. Only what was typed or
// removed counts as a change, so that a label with a comma in its value survives.
api::TagChanges tagChanges(const Strings& before, const std::string& text);

} // namespace trainyard
