#pragma once

#include "contract/boards.h"
#include "kit/engine_link.h"

#include <QWidget>

namespace trainyard {

// These open at once, without blocking, and call back only if the user accepts. `problem` is why what they
// accepted before was refused.
void editPanel(QWidget* parent, EngineLink& engine, const api::BoardPanel& panel, const QString& problem,
               const std::function<void(const api::BoardPanel&)>& accepted);
void askForBoardName(QWidget* parent, const QString& name, const QString& problem,
                     const std::function<void(const QString&)>& accepted);

} // namespace trainyard
