#pragma once

#include "kit/controls.h"
#include "pipeline/triggers/trigger_kinds.h"

#include <map>

namespace trainyard {

// The settings of one kind of trigger, made from its declaration. A schedule shows its next times as it is
// typed.
class SourceFields : public QWidget {
    Q_OBJECT

public:
    void present(const TriggerKind& kind, const std::map<std::string, Json>& settings);
    std::map<std::string, Json> settings() const;

private:
    QWidget* makeField(const TriggerSetting& setting, const Json& value);
    QWidget* makeLine(const TriggerSetting& setting, const Json& value);
    void preview();

    std::map<std::string, std::function<Json()>> m_readers;
    QLabel* m_preview = nullptr;
};

// Trims a path that the user typed, and expands a leading ~/ to the home folder.
std::string typedPath(const QString& text);

} // namespace trainyard
