#pragma once

#include "kit/engine_link.h"

#include <QDialog>

// Each opens at once, without blocking, and calls back only if the user accepts.
namespace trainyard {

// For one run: its name, tags and note. For several: the tags that they share. `accepted` gets a PATCH's
// body.
void editRunLabels(QWidget* parent, const std::vector<Json>& runs, const QString& field,
                   const std::function<void(const Json&)>& accepted);
void chooseRunColumns(QWidget* parent, EngineLink& engine, const std::vector<std::string>& columns,
                      const std::function<void(const std::vector<std::string>&)>& accepted);

} // namespace trainyard
