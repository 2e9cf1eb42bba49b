#pragma once

#include "base/json.h"
#include "base/text.h"

#include <QWidget>

namespace trainyard {

// Returns at once. `action` is the text of the button that accepts, if not Apply.
void openDialog(QWidget* parent, const QString& title, QWidget* content,
                const std::function<void()>& accepted, const QString& action = {});

// From tags or labels as NAME=VALUE and the field that listed them: only what was typed or taken away, so
// that one with a comma in its value survives.
Json tagChanges(const Strings& before, const std::string& text);

} // namespace trainyard
