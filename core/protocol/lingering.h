#pragma once

namespace trainyard {

// At a user's last logout, systemd stops their services and removes their shared memory, which ends PyTorch's
// data loaders. This script enables lingering to prevent that, and prints the resulting state. It fails if
// that is refused. It is a single line, so that any login shell can run it.
inline const char* lingeringLine()
{
    return R"sh(state=$(loginctl show-user "$(id -un)" --property=Linger 2>/dev/null) || )sh"
           R"sh({ echo "does not end its processes"; exit; }; )sh"
           R"sh(if [ "$state" = Linger=yes ]; then echo "lingering is on"; )sh"
           R"sh(elif loginctl --no-ask-password enable-linger 2>/dev/null; then echo "lingering has been switched on"; )sh"
           R"sh(else echo "Logging out would end running steps. Ask an administrator for: )sh"
           R"sh(loginctl enable-linger $(id -un)"; exit 1; fi)sh";
}

} // namespace trainyard
