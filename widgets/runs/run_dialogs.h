#pragma once

#include "contract/tracking.h"
#include "kit/engine_link.h"

#include <QDialog>

// Each opens at once, without blocking, and calls back only if the user accepts.
namespace trainyard {

// For one run: its name, tags, project and note. For several: their project and the tags that they share.
// `field` names the column whose input gets the focus.
void editRunLabels(QWidget* parent, const std::vector<api::Run>& runs, const QString& field,
                   const std::function<void(const api::RunChanges&)>& accepted);
void chooseRunColumns(QWidget* parent, EngineLink& engine, const std::vector<std::string>& columns,
                      const std::function<void(const std::vector<std::string>&)>& accepted);

} // namespace trainyard
