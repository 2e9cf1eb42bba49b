#pragma once

#include "kit/engine_link.h"

#include <QWidget>

namespace trainyard {

// Empty if the user cancels. With an `extension`, the file has it.
QString askWhereToSave(QWidget* parent, QString name, const QString& extension = {});
// Writes the engine's answer to the file, whole or not at all, in the background.
void saveAnswer(EngineLink& engine, QObject* owner, const ApiCall& call, const QString& file,
                const std::function<void(const QString&)>& failed);

} // namespace trainyard
