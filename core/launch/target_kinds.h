#pragma once

#include "base/process.h"
#include "launch/backend.h"

namespace trainyard {

// The command line's flag --NAME, a field of the Compute page's form, and a member of a target's `settings`.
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

// Gives the secrets that a back end logs in with, as they are now.
using Credentials = std::function<Environment()>;

struct TargetKind {
    std::string name;
    std::string title;
    // The first has the kind's name, is required, and so chooses the kind on the command line.
    std::vector<TargetSetting> settings;
    // One back end, or one for each host. It does no I/O, and throws if the settings make no sense. Settings
    // that were not given are absent.
    std::function<Backends(const Json& settings, const Credentials& credentials)> make;
    // Replaces what is looked up, such as the current context, with what it is now. It may block.
    std::function<Json(Json settings)> resolve = [](Json settings) { return settings; };
};

TargetKind sshKind();
TargetKind slurmKind();
TargetKind rayKind();
TargetKind kubernetesKind();

// Each also has the settings that the engine applies by itself: `setup`, `programs`, `interface` and
// `keep-files`.
const std::vector<TargetKind>& targetKinds();
const TargetKind& targetKind(const std::string& name);
// Throws on an unknown, missing or malformed setting. Empty ones are dropped.
Json checkedSettings(const TargetKind& kind, const Json& settings);
// Empty, or 0, if it was not given.
std::string settingText(const Json& settings, const std::string& name);
Strings settingList(const Json& settings, const std::string& name);
double settingSeconds(const Json& settings, const std::string& name);
double keepSecondsOf(const Json& settings);
double patienceOf(const Json& settings);

} // namespace trainyard
