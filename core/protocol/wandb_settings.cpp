#include "protocol/wandb_settings.h"

#include <algorithm>

namespace trainyard {
namespace {

std::string settingsTextOf(const fs::path& file)
{
    std::error_code absent;
    try {
        return fs::is_regular_file(file, absent) ? readFile(file) : "";
    } catch (const Error&) {
        // The client cannot read it either.
        return {};
    }
}

} // namespace

bool isWandbChoice(std::string_view variable)
{
    return variable == "WANDB_MODE" || variable == "WANDB_BASE_URL" || variable == "WANDB_API_KEY" ||
           variable == "WANDB_IDENTITY_TOKEN_FILE";
}

bool choosesForWandb(const fs::path& settings)
{
    return std::ranges::any_of(split(settingsTextOf(settings), '\n'), [](const std::string& line) {
        const std::string_view name = trimmed(std::string_view(line).substr(0, line.find_first_of("=:")));
        return name == "mode" || name == "base_url" || name == "api_key";
    });
}

bool hasChosenForWandb(const Environment& variables)
{
    const auto valueOr = [&](const char* name, const fs::path& fallback) {
        const auto found = variables.find(name);
        return found == variables.end() || found->second.empty() ? fallback : fs::path(found->second);
    };
    const fs::path home = valueOr("HOME", "/");
    return std::ranges::any_of(
               variables,
               [](const auto& entry) { return isWandbChoice(entry.first) && !entry.second.empty(); }) ||
           choosesForWandb(valueOr("WANDB_CONFIG_DIR", home / ".config/wandb") / "settings") ||
           settingsTextOf(valueOr("NETRC", home / ".netrc")).find("api.wandb.ai") != std::string::npos;
}

} // namespace trainyard
