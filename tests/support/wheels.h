#pragma once

#include "support/sandbox.h"

namespace trainyard {

// Adds a package to the sandbox's wheels/. Its module has `version`.
inline void addWheel(const Sandbox& box, const std::string& name, const std::string& version,
                     const std::string& dependency = {})
{
    fs::create_directories(box.path("wheels"));
    box.python(R"py(
import sys, zipfile
name, version, dependency = sys.argv[1:]
info = f"{name}-{version}.dist-info"
with zipfile.ZipFile(f"wheels/{name}-{version}-py3-none-any.whl", "w") as wheel:
    wheel.writestr(f"{name}.py", f"version = '{version}'")
    needs = f"Requires-Dist: {dependency}\n" if dependency else ""
    wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}")
    wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
    wheel.writestr(f"{info}/RECORD", "")
print("null")
)py",
               {name, version, dependency});
}

} // namespace trainyard
