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

// A value that an event carries, which can be passed to a pipeline parameter.
struct EventValue {
    std::string name;
    std::string example;
};

// Declares a kind of event source. Validation, the command line's flags and the window's form are derived
// from this. The engine implements each kind as an EventSource.
struct TriggerKind {
    std::string name;
    std::string title;
    std::string icon;
    std::string overlap; // the default overlap rule
    // The first setting names what is watched. Its flag selects the kind, and changing it resets the
    // trigger's state.
    std::vector<TriggerSetting> settings;
    std::vector<EventValue> values; // the main one first; empty when the sender chooses them
    // Checks and tidies the settings, without I/O. `folder` is where a relative path starts.
    void (*finish)(Json& settings, const std::string& folder) = nullptr;
    std::string (*describe)(const Json& settings) = nullptr;
};

// A setting of the type Pipeline is either a name or a file.
bool namesPipelineFile(const std::string& text);

const std::vector<TriggerKind>& triggerKinds();
// Throws if no kind has this name.
const TriggerKind& triggerKind(const std::string& name);

} // namespace trainyard
