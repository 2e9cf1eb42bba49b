#pragma once

#include "base/files.h"
#include "base/text.h"

namespace trainyard {

// What tools leave beside code without changing what it does.
inline bool isLitter(const fs::path& path)
{
    static const Strings names = {"__pycache__",   ".git",        ".ipynb_checkpoints", ".mypy_cache",
                                  ".pytest_cache", ".ruff_cache", ".DS_Store"};
    std::error_code error;
    return contains(names, path.filename().native()) || fs::exists(path / "pyvenv.cfg", error);
}

} // namespace trainyard
