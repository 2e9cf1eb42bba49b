#include "protocol/process_setup.h"

#include <array>

namespace trainyard {
namespace {

constexpr std::array kSetupLists = {
    std::pair("unobserved", &ProcessSetup::unobserved), std::pair("read-only", &ProcessSetup::readOnly),
    std::pair("writable", &ProcessSetup::writable), std::pair("linked", &ProcessSetup::linked),
    std::pair("direct", &ProcessSetup::direct)};

} // namespace

std::string ProcessSetup::toText() const
{
    std::string text = phrase("watch %1\nproject %2\noverlay %3\nskips-launcher %4\nport %5\ncontainers %6\n",
                              static_cast<int>(watch), project, overlayFolder, skipsLauncher ? 1 : 0,
                              enginePort, startsContainers ? 1 : 0);
    for (const auto& [key, list] : kSetupLists) {
        for (const auto& path : this->*list)
            text += phrase("%1 %2\n", key, path);
    }
    return text;
}

ProcessSetup ProcessSetup::fromText(std::string_view text)
{
    ProcessSetup setup;
    for (const auto& line : split(text, '\n')) {
        const std::string key = line.substr(0, line.find(' '));
        const std::string value = line.substr(std::min(key.size() + 1, line.size()));
        if (key == "watch")
            setup.watch = static_cast<Watch>(parseInteger(value).value_or(0));
        else if (key == "port")
            setup.enginePort = static_cast<int>(parseInteger(value).value_or(0));
        else if (key == "project")
            setup.project = value;
        else if (key == "overlay")
            setup.overlayFolder = value;
        else if (key == "containers")
            setup.startsContainers = value == "1";
        else if (key == "skips-launcher")
            setup.skipsLauncher = value == "1";
        for (const auto& [name, list] : kSetupLists) {
            if (key == name)
                (setup.*list).push_back(value);
        }
    }
    return setup;
}

} // namespace trainyard
