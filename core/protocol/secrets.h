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
    // Returns the secrets that rclone and Ray read from environment variables of the same name.
    Environment credentials() const;
    // Returns the values to mask. Leaves out credentials that are only settings, such as a region, and values
    // so short that they occur by chance.
    Strings confidentialValues() const;
    void set(const std::string& name, const std::string& value) const;
    void remove(const std::string& name) const;

private:
    Environment values() const;
    void save(const Environment& values) const;

    fs::path m_file;
};

// Lists the variables whose values the agent masks in a process's log. The names are separated by =.
constexpr auto kMaskedVariable = "TRAINYARD_MASKED";

std::optional<std::string> secretNameFault(std::string_view name);

// A shorter value is not masked merely because its name looks secret.
constexpr std::size_t kShortestGuessedSecret = 6;

// Returns false for those of a bucket's variables that are only settings, such as a provider's name.
bool isCredentialName(std::string_view name);

// Whether a variable, flag or parameter of this name holds a credential: HF_TOKEN, --api-key or db.password,
// but not max_tokens, pad_token or PASSWORD_FILE.
bool looksSecret(std::string_view name);
// The password of an address such as postgres://USER:PASSWORD@HOST, or nothing.
std::string_view passwordInAddress(std::string_view text);
// A parameter's value as it may be shown: *** if its name looks secret, and an address without its password.
std::string maskedByName(std::string_view name, std::string_view value);
// The names of the variables whose values must be masked. Values such as "1" or "true" are switches, and
// masking them would garble a log.
Strings secretVariables(const Environment& variables);

} // namespace trainyard
