#pragma once

#include "cli/commands.h"

// The workspace's engine as a systemd user service.
namespace trainyard {

Exit installServiceCommand(const Invocation& call);
Exit uninstallServiceCommand(const Invocation& call);

} // namespace trainyard
