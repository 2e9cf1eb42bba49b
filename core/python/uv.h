#pragma once

#include "base/process.h"

namespace trainyard {

// Names the uv to use, where that is not the one beside the running program.
constexpr auto kUvVariable = "TRAINYARD_UV";
constexpr auto kUvProgram = "trainyard-uv";

// uv, with a caller's settings for it and for pip.
class Uv {
public:
    // With `logs`, what uv prints also goes to standard error as it comes.
    Uv(Environment caller, bool logs);

    // Throws an error that starts with `complaint`, and goes on with uv's own explanation.
    void run(const Strings& arguments, const fs::path& folder, const std::string& complaint) const;
    // The variables that decide where packages come from.
    Environment sources() const;

private:
    Environment m_variables;
    bool m_logs;
};

} // namespace trainyard
