#pragma once

#include "base/process.h"
#include "launch/backend.h"

namespace trainyard {

// One setting of a target. It appears as the flag --NAME, as a field of the Compute page's form, and as a
// member of the target's `settings`.
struct TargetSetting {
    // A Path is on the engine's machine, and is made absolute. A List is an array of texts; the others are
    // text.
    enum class Kind : std::uint8_t { Text, Path, List, Duration };

    std::string name;
    std::string label;
    std::string help;
    Kind kind = Kind::Text;
    bool required = false;
};

// Returns the current values of the secrets that a back end logs in with.
using Credentials = std::function<Environment()>;

struct TargetKind {
    std::string name;
    std::string title;
    // The first setting has the kind's name and is required, so its flag selects the kind on the command
    // line.
    std::vector<TargetSetting> settings;
    // Creates one back end, or one for each host. It does no I/O, and throws on invalid settings. Settings
    // that were not given are absent.
    std::function<Backends(const Json& settings, const Credentials& credentials)> make;
    // Replaces settings that are looked up, such as the current context, with their present values. May
    // block.
    std::function<Json(Json settings)> resolve = [](Json settings) { return settings; };
};

TargetKind sshKind();
TargetKind slurmKind();
TargetKind rayKind();
TargetKind kubernetesKind();

// Each kind also has the settings that the engine itself applies: `setup`, `programs`, `interface` and
// `keep-files`.
const std::vector<TargetKind>& targetKinds();
const TargetKind& targetKind(const std::string& name);
// Throws on an unknown, missing or malformed setting. Empty ones are dropped.
Json checkedSettings(const TargetKind& kind, const Json& settings);
// These three return an empty value, or 0, if the setting was not given.
std::string settingText(const Json& settings, const std::string& name);
Strings settingList(const Json& settings, const std::string& name);
double settingSeconds(const Json& settings, const std::string& name);
double keepSecondsOf(const Json& settings);
double patienceOf(const Json& settings);

} // namespace trainyard
