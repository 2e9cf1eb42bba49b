#pragma once

#include "base/json.h"
#include "base/text.h"

namespace trainyard {

enum class SettingType : std::uint8_t { Text, Zone, Folder, Pipeline, Number, Flag, Choice };

struct TriggerSetting {
    std::string name;
    SettingType type = SettingType::Text;
    std::string label;
    std::string help;
    Json fallback; // null when it must be given
    Strings choices;
};

// Something that an event tells, and that a pipeline parameter can be given.
struct EventValue {
    std::string name;
    std::string example;
};

// A kind of event source, declared once: the checks, the command line's flags and the window's form follow.
// Its engine side is an EventSource.
struct TriggerKind {
    std::string name;
    std::string title;
    std::string icon;
    std::string overlap; // by default
    // The first names what is watched. Its flag chooses the kind, and changing it starts afresh.
    std::vector<TriggerSetting> settings;
    std::vector<EventValue> values; // the main one first; empty when the sender chooses them
    // Checks and tidies the settings, without I/O. `folder` is where a relative path starts.
    void (*finish)(Json& settings, const std::string& folder) = nullptr;
    std::string (*describe)(const Json& settings) = nullptr;
};

// A setting of the type Pipeline is either a name or a file.
bool namesPipelineFile(const std::string& text);

const std::vector<TriggerKind>& triggerKinds();
// Throws when there is none.
const TriggerKind& triggerKind(const std::string& name);

} // namespace trainyard
