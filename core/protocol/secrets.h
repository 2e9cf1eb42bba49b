#pragma once

#include "base/process.h"

#include <optional>

namespace trainyard {

// A workspace's secrets, in a file that only its owner can read. Any thread may read them; one at a time may
// change them.
class Secrets {
public:
    explicit Secrets(const fs::path& workspace) : m_file(workspace / "secrets.json") {}

    Strings names() const { return keysOf(values()); }
    // Throws if there is none of that name.
    std::string value(const std::string& name) const;
    // Those that rclone and Ray read as variables of the same name.
    Environment credentials() const;
    void set(const std::string& name, const std::string& value) const;
    void remove(const std::string& name) const;

private:
    Environment values() const;
    void save(const Environment& values) const;

    fs::path m_file;
};

// Lists the variables whose values the agent keeps out of a process's log, with = between them.
constexpr auto kMaskedVariable = "TRAINYARD_MASKED";

std::optional<std::string> secretNameFault(std::string_view name);

} // namespace trainyard
